package org.commglyph.ui.patterns;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.WaitTotals;
import org.commglyph.analysis.outline.Node;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.chart.Item;
import org.commglyph.chart.explore.Navigator;
import org.commglyph.trace.text.Words;

/** A row of the Patterns view: a loop, a pattern or one of its places, a part or an exception. Rows are never equal. */
final class PatternRow {
    /** More would only make the tree slow. The command lists all. */
    private static final int MOST_CHILDREN = 2000;

    /** A figure that does not apply to a row. */
    static final long BLANK = Long.MIN_VALUE;

    /** Totals over the whole run. */
    record Figures(long ranks, long times, long messages, long bytes, long missing, long extra) {
        static final Figures NONE = new Figures(BLANK, BLANK, BLANK, BLANK, 0, 0);

        static Figures of(Pattern pattern) {
            return new Figures(
                    pattern.ranks(),
                    pattern.occurrences(),
                    pattern.messages(),
                    pattern.bytes(),
                    pattern.missing(),
                    pattern.extra());
        }

        static Figures of(long ranks, long times, int[] members, Occurrences all) {
            Occurrences.Sum sum = all.sumOf(members);
            return new Figures(ranks, times, sum.messages(), sum.bytes(), sum.missing(), sum.extra());
        }
    }

    final String name;
    final Figures figures;
    final Optional<Pattern> pattern;

    /** Where selecting the row takes the chart. */
    final Consumer<Navigator> move;

    /** A loop's body, which is shown at once. */
    final List<PatternRow> body;

    /** Whether its pattern's parts and exceptions are under it. */
    private final boolean hasDetails;
    /** Its occurrences; none for a part or an exception. */
    private int[] members = {};

    private PatternRow(
            String name,
            Figures figures,
            Optional<Pattern> pattern,
            Consumer<Navigator> move,
            List<PatternRow> body,
            boolean hasDetails) {
        this.name = name;
        this.figures = figures;
        this.pattern = pattern;
        this.move = move;
        this.body = body;
        this.hasDetails = hasDetails;
    }

    static List<PatternRow> totals(Run run) {
        return run.patterns().all().stream()
                .map(pattern -> of(pattern).having(run.patterns().occurrencesOf(pattern)))
                .toList();
    }

    private PatternRow having(int[] occurrences) {
        members = occurrences;
        return this;
    }

    static List<PatternRow> outline(Run run) {
        return some(run.outline().nodes(), node -> of(run, node));
    }

    private static PatternRow of(Pattern pattern) {
        return new PatternRow(
                pattern.formula().label(),
                Figures.of(pattern),
                Optional.of(pattern),
                to -> to.explorer().show(Item.Glyph.whole(to.run(), pattern)),
                List.of(),
                true);
    }

    private static PatternRow of(Run run, Node node) {
        int[] members = node.leaves()
                .flatMapToInt(leaf -> IntStream.of(run.outline().occurrencesOf(leaf)))
                .toArray();
        Occurrences all = run.patterns().occurrences();
        if (node instanceof Node.Loop loop && (loop.height() > 1 || loop.body().size() > 1)) {
            return new PatternRow(
                            loop.count() + " ×",
                            Figures.of(BLANK, BLANK, members, all),
                            Optional.empty(),
                            to -> to.zoomTo(to.run().outline().firstTurn(loop)),
                            some(loop.body(), child -> of(run, child)),
                            false)
                    .having(members);
        }
        Pattern pattern = run.patterns().of(members[0]);
        return new PatternRow(
                        (node instanceof Node.Loop loop ? loop.count() + " × " : "")
                                + pattern.formula().label(),
                        Figures.of(pattern.ranks(), members.length, members, all),
                        Optional.of(pattern),
                        to -> to.explorer().show(new Item.Glyph(pattern, members)),
                        List.of(),
                        true)
                .having(members);
    }

    private static <T> List<PatternRow> some(List<T> items, Function<T, PatternRow> toRow) {
        Stream<PatternRow> rest = Stream.of(items.size() - MOST_CHILDREN)
                .filter(more -> more > 0)
                .map(more -> new PatternRow(
                        "and " + Words.count(more) + " more",
                        Figures.NONE,
                        Optional.empty(),
                        to -> {},
                        List.of(),
                        false));
        return Stream.concat(items.stream().limit(MOST_CHILDREN).map(toRow), rest)
                .toList();
    }

    /** In its own occurrences. A part or an exception has no figure. */
    Optional<Long> waitingIn(WaitTotals totals) {
        return members.length == 0
                ? Optional.empty()
                : Optional.of(
                        IntStream.of(members).mapToLong(totals::ofOccurrence).sum());
    }

    boolean hasChildren() {
        return !body.isEmpty()
                || hasDetails
                        && (figures.missing + figures.extra > 0
                                || !pattern.orElseThrow().parts().isEmpty());
    }

    /** Exceptions, and then parts. Both are of the whole pattern, so only its own row gives the parts' figures. */
    List<PatternRow> children(Run run) {
        if (!hasDetails) {
            return body;
        }
        Pattern whole = pattern.orElseThrow();
        List<PatternRow> exceptions = some(
                figures.missing + figures.extra > 0 ? run.patterns().deviants(whole) : List.of(),
                deviant -> new PatternRow(
                        "⚠ " + deviant.describe(run.trace()),
                        Figures.NONE,
                        Optional.empty(),
                        to -> to.reveal(deviant),
                        List.of(),
                        false));
        List<PatternRow> parts = some(
                whole.parts(),
                part -> new PatternRow(
                        part.formula().label(),
                        figures.times == whole.occurrences() ? Figures.of(part) : Figures.NONE,
                        Optional.of(part),
                        move,
                        List.of(),
                        false));
        return Stream.concat(exceptions.stream(), parts.stream()).toList();
    }
}
