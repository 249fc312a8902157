package org.commglyph.report.plot;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.profile.Bins;
import org.commglyph.analysis.profile.CallSums;
import org.commglyph.analysis.profile.MessageSums;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.analysis.profile.Sums;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.text.Words;

/** Calls by their durations, and messages by their sizes. */
record Histograms(Question question, Scope scope) {
    static final String POINT_TO_POINT = "Point-to-point messages only.";

    static Plot sizeless(Scope scope) {
        return Plot.lacking(scope, "The trace records no sizes of messages.");
    }

    static List<Listing.Column> ofMessages(Question question) {
        return List.of(
                new Listing.Column("name", question.byPattern() ? "Pattern" : "Function", Unit.TEXT),
                new Listing.Column("messages", "Messages", Unit.COUNT),
                new Listing.Column("bytes", "Bytes", Unit.BYTES));
    }

    Plot durations() {
        return plot(
                CallSums.byDuration(scope),
                false,
                List.of(
                        new Listing.Column("fromNs", "From", Unit.DURATION),
                        new Listing.Column("belowNs", "Below", Unit.DURATION),
                        new Listing.Column("name", "Function", Unit.TEXT),
                        new Listing.Column("calls", "Calls", Unit.COUNT),
                        new Listing.Column("timeNs", "Time", Unit.DURATION)));
    }

    Plot sizes() {
        return scope.trace().summary().bytes() < 0
                ? sizeless(scope)
                : plot(
                        new MessageSums(scope, question.byPattern(), false).bySize(),
                        true,
                        Stream.concat(
                                        Stream.of(
                                                new Listing.Column("fromBytes", "From", Unit.COUNT),
                                                new Listing.Column("belowBytes", "Below", Unit.COUNT)),
                                        ofMessages(question).stream())
                                .toList());
    }

    /** The edges of sizes are powers of two. */
    private static String edge(long value, boolean isSize) {
        int power = Long.numberOfTrailingZeros(value | 1L << 62) / 10;
        return !isSize
                ? Words.duration(value).replaceFirst("\\.?0+ (?<=\\.\\d{1,2} )", " ")
                : value < 1024 ? value + " B" : (value >> 10 * power) + " " + " KMGTPE".charAt(power) + "iB";
    }

    private Plot plot(Sums sums, boolean isSize, List<Listing.Column> columns) {
        Bins bins = sums.bins();
        IntSummaryStatistics used = IntStream.range(0, bins.count())
                .filter(bin -> sums.series().anyMatch(series -> sums.count(series, bin) > 0))
                .summaryStatistics();
        if (used.getCount() == 0) {
            return Plot.empty(scope, isSize ? "messages with sizes" : "starts of calls");
        }
        boolean byPattern = isSize && question.byPattern();
        boolean isCount = question.measure().matches("calls|messages");
        Unit unit = isCount ? Unit.COUNT : isSize ? Unit.BYTES : Unit.DURATION;
        Stacking.Measure measure = isCount ? sums::count : sums::amount;
        Stacking stacking = Stacking.of(scope, sums, byPattern, measure, question.palette());
        BiFunction<Integer, Integer, Link> link = (series, bin) -> isSize
                ? Links.toMessage(scope.trace(), sums.example(series, bin), false)
                : Links.toCall(scope.trace(), sums.example(series, bin));
        List<Figure.Block> blocks = new ArrayList<>();
        IntStream.rangeClosed(used.getMin(), used.getMax())
                .forEach(bin -> Stacking.pile(
                        stacking.stackOf(sums, bin, measure),
                        (layer, amount, below) -> blocks.add(new Figure.Block(
                                Span.around(bin + 0.5, 0.9),
                                new Span(below, below + amount),
                                stacking.keys().get(layer).colour(),
                                () -> stacking.keys().get(layer).name() + ": " + unit.words(amount, scope.trace())
                                        + (isCount ? " " + question.measure() : "") + "\nfrom "
                                        + edge(bins.start(bin), isSize) + " to below "
                                        + edge(bins.start(bin + 1), isSize),
                                () -> link.apply(
                                        sums.series()
                                                .filter(series -> stacking.layerOf(series) == layer
                                                        && sums.count(series, bin) > 0)
                                                .findFirst()
                                                .orElseThrow(),
                                        bin)))));
        return new Plot(
                scope,
                isSize ? POINT_TO_POINT : "The calls that begin then, with their callees' time.",
                new Listing(
                        columns,
                        () -> TimePlots.rows(
                                sums,
                                sums::count,
                                (series, bin) -> Listing.Row.of(
                                        () -> link.apply(series, bin),
                                        bins.start(bin),
                                        bins.start(bin + 1),
                                        Stacking.nameOf(scope, byPattern, series),
                                        sums.count(series, bin),
                                        sums.amount(series, bin)))),
                new Figure(
                        new Axis.Named(
                                isSize ? "size" : "duration",
                                new Span(Math.max(0, used.getMin() - 1), Math.min(bins.count(), used.getMax() + 2)),
                                bin -> edge(bins.start(bin), isSize),
                                true),
                        Axis.Measured.upTo(question.measure(), unit, Stacking.top(blocks)),
                        blocks,
                        stacking.legend()));
    }
}
