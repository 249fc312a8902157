package org.commglyph.report.plot;

import java.util.Optional;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.Trace;

/**
 * Which statistic is wanted, and how finely.
 *
 * @param measure one of the statistic's, or empty if it has none
 * @param byPattern whether messages are told apart by pattern, and not by function
 * @param bins at most so many stretches of time, groups of ranks, or bars
 * @param senders the ranks of a matrix's rows
 * @param receivers those of its columns
 */
public record Question(
        Statistic statistic,
        String measure,
        boolean byPattern,
        int bins,
        Span senders,
        Span receivers,
        Palette palette) {
    /** With all that can be left out as it is by default, for a figure of some size. */
    public static Question of(Statistic statistic, Trace trace, int width, int height) {
        Span ranks = new Span(0, trace.ranks());
        return new Question(
                statistic,
                statistic.measures(trace).stream().findFirst().orElse(""),
                true,
                statistic.binsFor(width, height),
                ranks,
                ranks,
                Palette.LIGHT);
    }

    public Question with(String chosen, boolean patterns, Palette theme) {
        return new Question(statistic, chosen, patterns, bins, senders, receivers, theme);
    }

    public Question with(int count, Span rows, Span columns) {
        return new Question(statistic, measure, byPattern, count, rows, columns, palette);
    }

    public String title() {
        return statistic.label() + (measure.isEmpty() ? "" : ": " + measure);
    }

    public boolean needsDelays() {
        return statistic == Statistic.GRID
                || statistic == Statistic.HANG
                || statistic == Statistic.MATRIX && measure.equals("waiting");
    }

    public Plot answer(Scope scope, Optional<Delays> delays) {
        return scope.trace()
                .abridgement()
                .map(own -> StoredPlots.answer(this, scope, own))
                .orElseGet(() -> count(scope, delays));
    }

    Plot count(Scope scope, Optional<Delays> delays) {
        Trace trace = scope.trace();
        if (scope.from() > scope.to() || scope.places() == 0) {
            return Plot.lacking(
                    scope, scope.places() == 0 ? "No rank passes the filter." : "This time is outside the trace.");
        }
        return statistic.lack(trace).map(reason -> Plot.lacking(scope, reason)).orElseGet(() -> switch (statistic) {
            case FUNCTIONS -> new FunctionPlots(this, scope.profile()).flat();
            case TREE -> new FunctionPlots(this, scope.profile()).tree();
            case TIME ->
                trace.isSummary() ? new CounterPlots(this, scope).utilisation() : new TimePlots(this, scope).calls();
            case UTILISATION ->
                trace.isSummary()
                        ? new CounterPlots(this, scope).utilisation()
                        : new TimePlots(this, scope.inTime()).utilisation();
            case USAGE -> new RankPlots(this, scope.profile()).usage();
            case DURATIONS -> new Histograms(this, scope).durations();
            case SIZES -> new Histograms(this, scope).sizes();
            case TRAFFIC -> new TimePlots(this, scope).messages();
            case MATRIX -> new MatrixPlot(this, scope).plot(delays);
            case GRID -> GridMap.of(this, scope, delays);
            case HANG -> HangPlot.of(this, scope, delays);
            case OUTLIERS -> new RankPlots(this, scope.profile()).outliers();
            case COUNTER -> new CounterPlots(this, scope.inTime()).overTime();
            case SCATTER -> new CounterPlots(this, scope.inTime()).overRanks();
        });
    }
}
