package org.commglyph.report.plot;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.Abridgement;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;

/** An abridged trace's statistics. Those of the whole run are stored, and any other is counted of the ranks in full. */
public final class StoredPlots {
    private static final int WIDTH = 768;
    private static final int HEIGHT = 2 * 64 + FigureLayout.MARGINS;
    private static final int BARS = 24;
    /** The outliers' measures that are no functions. */
    private static final int GENERAL_MEASURES = 3;
    /** Eight counters, each with its rate. */
    private static final int MEASURES = 16;

    /** @param call in the abridged trace, or {@link Calls#NONE} */
    @Stored("Link")
    private record StoredLink(int call, Optional<Window> period, int sources) {}

    /** @param cells texts and numbers; a number that is unknown is an empty list */
    @Stored("Row")
    private record Row(List<Object> cells, int link) {}

    @Stored("Plot")
    private record Kept(
            String note,
            List<Listing.Column> columns,
            List<Row> rows,
            Optional<StoredFigure> figure,
            List<StoredLink> links,
            List<List<CallSite>> sources) {}

    private StoredPlots() {}

    private static boolean hasBars(Statistic statistic) {
        return statistic == Statistic.FUNCTIONS || statistic == Statistic.OUTLIERS;
    }

    private static String sectionOf(Question question) {
        return "plot." + question.statistic().id() + "." + question.measure()
                + (question.statistic().splitsMessages() && !question.byPattern() ? ".byFunction" : "");
    }

    /** {@code calls} gives a call its id in the abridged trace. */
    public static void store(BiConsumer<String, Object> sections, IntUnaryOperator calls, Scope whole, Delays delays) {
        for (Statistic statistic : Statistic.values()) {
            Question usual = Question.of(statistic, whole.trace(), WIDTH, HEIGHT);
            List<String> measures = statistic.measures(whole.trace());
            int bins = hasBars(statistic) ? BARS : usual.bins();
            int most = statistic == Statistic.OUTLIERS ? GENERAL_MEASURES : MEASURES;
            for (String measure : measures.isEmpty()
                    ? List.of("")
                    : measures.stream().limit(most).toList()) {
                for (boolean byPattern : statistic.splitsMessages() ? List.of(true, false) : List.of(true)) {
                    Question question = usual.with(measure, byPattern, Palette.LIGHT)
                            .with(bins, usual.senders(), usual.receivers());
                    sections.accept(sectionOf(question), keep(question.count(whole, Optional.of(delays)), calls));
                }
            }
        }
    }

    private static Kept keep(Plot plot, IntUnaryOperator calls) {
        Interned<List<CallSite>> sources = new Interned<>();
        Interned<StoredLink> links = new Interned<>();
        ToIntFunction<Link> idOf = link ->
                links.idOf(new StoredLink(Links.callOf(link, calls), link.period(), sources.idOf(link.sources())));
        UnaryOperator<Object> stored =
                cell -> cell instanceof Double number && !Double.isFinite(number) ? List.of() : cell;
        List<Row> rows = plot.values().lines().stream()
                .map(row -> new Row(row.cells().stream().map(stored).toList(), idOf.applyAsInt(row.link())))
                .toList();
        return new Kept(
                plot.note(),
                plot.values().columns(),
                rows,
                plot.figure().map(figure -> StoredFigure.of(figure, idOf)),
                links.values(),
                sources.values());
    }

    static Plot answer(Question question, Scope scope, Abridgement abridgement) {
        Trace trace = scope.trace();
        Sections stored = trace.stored();
        Span all = new Span(0, trace.ranks());
        if (scope.isWholeTime()
                && !scope.filter().isOn()
                && question.senders().equals(all)
                && question.receivers().equals(all)
                && stored.has(sectionOf(question))) {
            return restore(stored.get(sectionOf(question), Kept.class), question, scope);
        }

        List<Integer> ranks = abridgement.ranksInFull().stream()
                .filter(scope.filter().ranks()::contains)
                .toList();
        String caveat = abridgement.ranksInFull().size() == trace.ranks() ? "" : Abridgement.TOTALS_ONLY;
        if (ranks.isEmpty() || question.needsDelays()) {
            return Plot.lacking(scope, Words.capital(Abridgement.refusalOf("this")) + ".");
        }
        Plot plot = question.count(scope.of(ranks), Optional.empty());
        return new Plot(plot.scope(), (caveat + " " + plot.note()).strip(), plot.values(), plot.figure(), plot.ranks());
    }

    private static Plot restore(Kept kept, Question question, Scope scope) {
        IntFunction<Link> links = id -> {
            StoredLink link = kept.links.get(id);
            return new Link(Links.itemOf(link.call), link.period, kept.sources.get(link.sources));
        };
        UnaryOperator<Object> restored = cell -> cell instanceof List ? (Object) Double.NaN : cell;
        Supplier<Stream<Listing.Row>> rows = () -> kept.rows.stream()
                .map(row -> new Listing.Row(row.cells.stream().map(restored).toList(), () -> links.apply(row.link)));
        return new Plot(
                scope,
                scope.trace().isByChare() ? ("The rows are chares. " + kept.note).strip() : kept.note,
                new Listing(kept.columns, rows),
                kept.figure
                        .map(figure -> hasBars(question.statistic()) ? figure.first(question.bins()) : figure)
                        .map(figure -> figure.restore(scope.trace(), question.palette(), links)),
                question.statistic() == Statistic.OUTLIERS
                        ? scope.trace().abridgement().orElseThrow().ranksInFull()
                        : List.of());
    }
}
