package org.commglyph.report.plot;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.profile.CallSums;
import org.commglyph.analysis.profile.MessageSums;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.analysis.profile.Sums;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.report.plot.Stacking.Cell;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** Stacks over time: of the functions' exclusive time, and of messages. */
record TimePlots(Question question, Scope scope) {
    static final Listing.Column FROM = new Listing.Column("fromNs", "From", Unit.TIME);
    static final Listing.Column TO = new Listing.Column("toNs", "To", Unit.TIME);
    static final Listing.Column BUSY = new Listing.Column("busy", "Busy", Unit.SHARE);

    static String during(long from, long to) {
        return "\nfrom " + Words.time(from) + " to " + Words.time(to);
    }

    /** @param whole the amount in a bin that is 1 on the axis */
    private List<Figure.Block> blocks(
            Sums sums,
            Stacking stacking,
            Stacking.Measure measure,
            Unit unit,
            IntToLongFunction whole,
            BiFunction<Integer, Integer, Link> link) {
        List<Figure.Block> blocks = new ArrayList<>();
        IntStream.range(0, sums.bins().count()).forEach(bin -> {
            long from = sums.bins().start(bin);
            long to = sums.bins().start(bin + 1);
            double one = whole.applyAsLong(bin);
            for (Stacking.Layer layer : stacking.pile(sums, bin, measure)) {
                OptionalInt series = stacking.seriesOf(layer.index());
                blocks.add(new Figure.Block(
                        ScopeAxes.spanOf(scope, from, to),
                        layer.span(one),
                        layer.key().colour(),
                        () -> layer.key().name() + ": " + unit.words(layer.amount())
                                + (unit == Unit.DURATION ? ", " + Words.percent(layer.amount() / one) : "")
                                + during(from, to),
                        () -> (series.isPresent() ? link.apply(series.getAsInt(), bin) : Link.NONE).during(from, to)));
            }
        });
        return blocks;
    }

    private static Columns<Cell> tableOf(Sums sums, Stacking.Measure measure, BiFunction<Integer, Integer, Link> link) {
        return Stacking.tableOf(sums, measure)
                .add(FROM, Cell::from)
                .add(TO, Cell::to)
                .linkedTo(cell -> link.apply(cell.series(), cell.bin()).during(cell.from(), cell.to()));
    }

    Plot calls() {
        Sums sums = CallSums.overTime(scope, question.bins());
        long threads = Math.max(1, scope.threads());
        Stacking stacking = Stacking.of(scope, sums, false, sums::amount, question.palette());
        IntToLongFunction whole =
                bin -> threads * (sums.bins().start(bin + 1) - sums.bins().start(bin));
        BiFunction<Integer, Integer, Link> link = (series, bin) -> Links.toFunction(scope, series, Calls.NONE);
        List<Figure.Block> blocks = blocks(sums, stacking, sums::amount, Unit.DURATION, whole, link);
        if (blocks.isEmpty()) {
            return Plot.empty(scope, "calls");
        }
        Listing values = tableOf(sums, sums::amount, link)
                .add(FunctionPlots.NAME, cell -> scope.functions().name(cell.series()))
                .add(FunctionPlots.EXCLUSIVE, Cell::amount)
                .lazily();
        String whose = Words.count(threads, scope.trace().isCharm() ? "processor" : "thread");
        Axis y = Axis.Measured.upTo("time of " + whose, Unit.SHARE, Math.max(1, Stacking.top(blocks)));
        Figure figure = new Figure(ScopeAxes.time(scope), y, blocks, stacking.legend());
        return new Plot(scope, scope.trace().isByChare() ? "Overhead is left blank." : "", values, figure);
    }

    private record Busy(long from, long to, double share) {
        Link link() {
            return Link.NONE.during(from, to);
        }
    }

    Plot utilisation() {
        Sums sums = CallSums.overTime(scope, question.bins());
        double threads = Math.max(1, scope.threads());
        int[] useful = sums.series().filter(scope.functions()::isUseful).toArray();
        List<Busy> all = IntStream.range(0, sums.bins().count())
                .mapToObj(bin -> {
                    long from = sums.bins().start(bin);
                    long to = sums.bins().start(bin + 1);
                    long nanos = IntStream.of(useful)
                            .mapToLong(function -> sums.amount(function, bin))
                            .sum();
                    return new Busy(from, to, nanos / threads / Math.max(1, to - from));
                })
                .toList();
        List<Figure.Block> blocks = all.stream()
                .map(busy -> new Figure.Block(
                        ScopeAxes.spanOf(scope, busy.from, busy.to),
                        new Span(0, busy.share),
                        question.palette().ramp(0.5),
                        () -> "busy: " + Words.percent(busy.share) + during(busy.from, busy.to),
                        busy::link))
                .toList();
        Listing values = Columns.of(all)
                .add(FROM, Busy::from)
                .add(TO, Busy::to)
                .add(BUSY, Busy::share)
                .linkedTo(Busy::link)
                .lazily();
        Axis y = Axis.Measured.upTo("busy", Unit.SHARE, Math.max(1, Stacking.top(blocks)));
        Figure figure = new Figure(ScopeAxes.time(scope), y, blocks, List.of());
        return new Plot(scope, "The share of the threads' time in which they compute.", values, figure);
    }

    Plot messages() {
        boolean received = question.measure().endsWith("received");
        boolean isBytes = question.measure().startsWith("bytes");
        Trace trace = scope.trace();
        if (isBytes && trace.summary().bytes() < 0) {
            return Histograms.sizeless(scope);
        }
        Sums sums = new MessageSums(scope, question.byPattern(), received).overTime(question.bins());
        if (sums.series().findAny().isEmpty()) {
            return Plot.empty(scope, "messages");
        }
        Stacking.Measure measure = isBytes ? sums::amount : sums::count;
        Stacking stacking = Stacking.of(scope, sums, question.byPattern(), measure, question.palette());
        Unit unit = isBytes ? Unit.BYTES : Unit.COUNT;
        BiFunction<Integer, Integer, Link> link =
                (series, bin) -> Links.toMessage(trace, sums.example(series, bin), received);
        List<Figure.Block> blocks = blocks(sums, stacking, measure, unit, bin -> 1, link);
        Columns<Cell> table = new Histograms(question, scope).withMessages(tableOf(sums, sums::count, link));
        String per = " per " + Words.duration(sums.bins().start(1) - sums.bins().start(0));
        Axis y = Axis.Measured.upTo(question.measure() + per + (isBytes ? "," : ""), unit, Stacking.top(blocks));
        Figure figure = new Figure(ScopeAxes.time(scope), y, blocks, stacking.legend());
        return new Plot(scope, Histograms.POINT_TO_POINT, table.lazily(), figure);
    }
}
