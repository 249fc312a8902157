package org.commglyph.ui.patterns;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.outline.Node;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Structure;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.explore.Navigator;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.active.PatternSelectedSignal;

/**
 * A row of the Patterns view: an operation, a loop, a pattern or one of its places, a part or an exception. Rows are
 * never equal.
 */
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

    /** A loop's body, or an operation's patterns. */
    final List<PatternRow> body;

    /** Whether its pattern's parts and exceptions are under it. */
    private final boolean hasDetails;
    /** Its occurrences; none for a part or an exception. */
    private int[] members = {};

    /** Empty unless the row is an operation's. */
    private Optional<Operation> operation = Optional.empty();

    /** Nanoseconds. The first two are for the mean rank, and the last is of the median round. */
    long time = BLANK;

    long waiting = BLANK;
    long length = BLANK;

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

    /** The costliest first, each over the rounds of its patterns. */
    static List<PatternRow> operations(Verdict verdict) {
        Structure structure = verdict.structure();
        Run run = structure.run();
        Map<Integer, Map<Integer, IntArrayList>> rounds = new HashMap<>();
        run.outline()
                .occurrences()
                .forEach(each -> rounds.computeIfAbsent(
                                structure.operationOf(each).index(), any -> new LinkedHashMap<>())
                        .computeIfAbsent(run.patterns().of(each).index(), any -> new IntArrayList())
                        .add(each));
        return some(verdict.operations(), operation -> {
            Map<Integer, IntArrayList> own = rounds.getOrDefault(operation.index(), Map.of());
            return of(
                    operation, some(List.copyOf(own.values()), members -> of(run, "", members.toIntArray())), verdict);
        });
    }

    private static PatternRow of(Operation operation, List<PatternRow> patterns, Verdict verdict) {
        Operation.Volume volume = operation.volume();
        long missing = patterns.stream().mapToLong(each -> each.figures.missing).sum();
        long extra = patterns.stream().mapToLong(each -> each.figures.extra).sum();
        PatternRow row = new PatternRow(
                operation.label(),
                new Figures(
                        volume.senders(), operation.steps().length, volume.messages(), volume.bytes(), missing, extra),
                Optional.empty(),
                to -> Item.Glyph.whole(verdict.structure(), operation).ifPresent(to.explorer()::show),
                patterns,
                false);
        row.operation = Optional.of(operation);
        verdict.accounts().ifPresent(accounts -> {
            row.time = verdict.sum(operation, OperationCost::time) / accounts.ranks();
            row.waiting = verdict.delays().knowsWaits()
                    ? verdict.sum(operation, OperationCost::waiting) / accounts.ranks()
                    : BLANK;
        });
        return row;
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
        return of(run, node instanceof Node.Loop loop ? loop.count() + " × " : "", members);
    }

    /** Some rounds of one pattern. */
    private static PatternRow of(Run run, String prefix, int[] members) {
        Occurrences all = run.patterns().occurrences();
        Pattern pattern = run.patterns().of(members[0]);
        return new PatternRow(
                        prefix + pattern.formula().label(),
                        Figures.of(pattern.ranks(), members.length, members, all),
                        Optional.of(pattern),
                        to -> to.explorer().show(new Item.Glyph(pattern, members)),
                        List.of(),
                        true)
                .having(members);
    }

    private static PatternRow remark(String text, Consumer<Navigator> move) {
        return new PatternRow(text, Figures.NONE, Optional.empty(), move, List.of(), false);
    }

    private static <T> List<PatternRow> some(List<T> items, Function<T, PatternRow> toRow) {
        Stream<PatternRow> rest = Stream.of(items.size() - MOST_CHILDREN)
                .filter(more -> more > 0)
                .map(more -> remark("and " + Words.count(more) + " more", to -> {}));
        return Stream.concat(items.stream().limit(MOST_CHILDREN).map(toRow), rest)
                .toList();
    }

    /** Finds the times of its own rounds, and of its body's. A part or an exception has none. */
    void measure(Chart chart) {
        body.forEach(row -> row.measure(chart));
        if (members.length > 0) {
            Occurrences all = chart.run().patterns().occurrences();
            length = pattern.isEmpty()
                    ? BLANK
                    : IntStream.of(members)
                            .mapToLong(each -> all.end(each) - all.start(each))
                            .sorted()
                            .skip((members.length - 1) / 2)
                            .findFirst()
                            .orElseThrow();
            Optional<Accounts> accounts = chart.verdict().flatMap(Verdict::accounts);
            waiting = chart.delays()
                    .flatMap(Delays::totals)
                    .flatMap(totals -> accounts.map(known -> IntStream.of(members)
                                    .mapToLong(totals::ofOccurrence)
                                    .sum()
                            / known.ranks()))
                    .orElse(BLANK);
        }
    }

    boolean isOperation() {
        return operation.isPresent();
    }

    List<CallSite> sources() {
        return operation
                .map(Operation::sources)
                .or(() -> pattern.map(Pattern::sources))
                .orElse(List.of());
    }

    String sourceLabel() {
        return operation
                .map(Operation::sourceLabel)
                .or(() -> pattern.map(Pattern::sourceLabel))
                .orElse("");
    }

    /** All rounds of its operation or its pattern. */
    Optional<Item> itemIn(Chart chart) {
        return operation
                .flatMap(chart::glyphOf)
                .or(() -> pattern.map(own -> Item.Glyph.whole(
                        chart.run(), chart.run().patterns().all().get(own.index()))))
                .map(Item.class::cast);
    }

    /** Whether a selected thing is its operation, or else is of its pattern. */
    boolean isOf(PatternSelectedSignal selected) {
        return selected.operation.isPresent() && isOperation()
                ? selected.operation.equals(operation)
                : pattern.filter(own -> own.index() == selected.pattern.index()).isPresent();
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
                deviant -> remark("⚠ " + deviant.describe(run.trace()), to -> to.reveal(deviant)));
        boolean isWhole = figures.times == whole.occurrences();
        List<PatternRow> parts = some(whole.parts(), part -> {
            Figures own = isWhole ? Figures.of(part) : Figures.NONE;
            return new PatternRow(part.formula().label(), own, Optional.of(part), move, List.of(), false);
        });
        return Stream.concat(exceptions.stream(), parts.stream()).toList();
    }
}
