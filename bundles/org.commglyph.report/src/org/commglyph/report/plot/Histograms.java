package org.commglyph.report.plot;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.commglyph.analysis.profile.Bins;
import org.commglyph.analysis.profile.CallSums;
import org.commglyph.analysis.profile.MessageSums;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.analysis.profile.Sums;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Unit;
import org.commglyph.report.plot.Stacking.Cell;
import org.commglyph.trace.text.Words;

/** Calls by their durations, and messages by their sizes. */
record Histograms(Question question, Scope scope) {
    static final String POINT_TO_POINT = "Point-to-point messages only.";

    static Plot sizeless(Scope scope) {
        return Plot.lacking(scope, "The trace records no sizes of messages.");
    }

    Columns<Cell> withMessages(Columns<Cell> table) {
        String heading = question.byPattern() ? "Pattern" : "Function";
        return table.add(
                        "name", heading, Unit.TEXT, cell -> Stacking.nameOf(scope, question.byPattern(), cell.series()))
                .add("messages", "Messages", Unit.COUNT, Cell::count)
                .add("bytes", "Bytes", Unit.BYTES, cell -> Unit.known(cell.amount()));
    }

    Plot durations() {
        Sums sums = CallSums.byDuration(scope);
        Columns<Cell> table = Stacking.tableOf(sums, sums::count)
                .add("fromNs", "From", Unit.DURATION, Cell::from)
                .add("belowNs", "Below", Unit.DURATION, Cell::to)
                .add(FunctionPlots.NAME, cell -> scope.functions().name(cell.series()))
                .add("calls", "Calls", Unit.COUNT, Cell::count)
                .add("timeNs", "Time", Unit.DURATION, Cell::amount);
        return plot(sums, false, table);
    }

    Plot sizes() {
        if (scope.trace().summary().bytes() < 0) {
            return sizeless(scope);
        }
        Sums sums = new MessageSums(scope, question.byPattern(), false).bySize();
        Columns<Cell> table = Stacking.tableOf(sums, sums::count)
                .add("fromBytes", "From", Unit.COUNT, Cell::from)
                .add("belowBytes", "Below", Unit.COUNT, Cell::to);
        return plot(sums, true, withMessages(table));
    }

    /** The edges of sizes are powers of two. */
    private static String edge(long value, boolean isSize) {
        int power = Long.numberOfTrailingZeros(value | 1L << 62) / 10;
        return !isSize
                ? Words.duration(value).replaceFirst("\\.?0+ (?<=\\.\\d{1,2} )", " ")
                : value < 1024 ? value + " B" : (value >> 10 * power) + " " + " KMGTPE".charAt(power) + "iB";
    }

    private Plot plot(Sums sums, boolean isSize, Columns<Cell> table) {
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
        IntFunction<String> edges = bin -> edge(bins.start(bin), isSize);
        IntStream.rangeClosed(used.getMin(), used.getMax()).forEach(bin -> {
            for (Stacking.Layer layer : stacking.pile(sums, bin, measure)) {
                IntPredicate isIn = series -> stacking.layerOf(series) == layer.index() && sums.count(series, bin) > 0;
                blocks.add(new Figure.Block(
                        Span.around(bin + 0.5, 0.9),
                        layer.span(1),
                        layer.key().colour(),
                        () -> layer.key().name() + ": " + unit.words(layer.amount())
                                + (isCount ? " " + question.measure() : "") + "\nfrom " + edges.apply(bin)
                                + " to below " + edges.apply(bin + 1),
                        () -> link.apply(sums.series().filter(isIn).findFirst().orElseThrow(), bin)));
            }
        });
        Span range = new Span(Math.max(0, used.getMin() - 1), Math.min(bins.count(), used.getMax() + 2));
        Axis x = new Axis.Named(isSize ? "size" : "duration", range, edges, true);
        Axis y = Axis.Measured.upTo(question.measure(), unit, Stacking.top(blocks));
        return new Plot(
                scope,
                isSize ? POINT_TO_POINT : "The calls that begin then, with their callees' time.",
                table.linkedTo(cell -> link.apply(cell.series(), cell.bin())).lazily(),
                new Figure(x, y, blocks, stacking.legend()));
    }
}
