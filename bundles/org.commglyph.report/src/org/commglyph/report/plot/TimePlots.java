package org.commglyph.report.plot;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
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
            Stacking.pile(
                    stacking.stackOf(sums, bin, measure),
                    (layer, amount, below) -> blocks.add(new Figure.Block(
                            new Span(from - scope.from(), to - scope.from()),
                            new Span(below / one, (below + amount) / one),
                            stacking.keys().get(layer).colour(),
                            () -> stacking.keys().get(layer).name() + ": " + unit.words(amount, scope.trace())
                                    + (unit == Unit.DURATION ? ", " + Words.percent(amount / one) : "")
                                    + during(from, to),
                            () -> stacking.seriesOf(layer).stream()
                                    .mapToObj(series -> link.apply(series, bin))
                                    .findFirst()
                                    .orElse(Link.NONE)
                                    .during(from, to))));
        });
        return blocks;
    }

    /** A row for each bin and series that has anything. */
    static Stream<Listing.Row> rows(
            Sums sums, Stacking.Measure measure, BiFunction<Integer, Integer, Listing.Row> row) {
        return IntStream.range(0, sums.bins().count())
                .boxed()
                .flatMap(bin -> sums.series()
                        .filter(series -> measure.of(series, bin) > 0)
                        .mapToObj(series -> row.apply(series, bin)));
    }

    Plot calls() {
        Sums sums = CallSums.overTime(scope, question.bins());
        Bins bins = sums.bins();
        long threads = Math.max(1, scope.threads());
        Stacking stacking = Stacking.of(scope, sums, false, sums::amount, question.palette());
        List<Figure.Block> blocks = blocks(
                sums,
                stacking,
                sums::amount,
                Unit.DURATION,
                bin -> threads * (bins.start(bin + 1) - bins.start(bin)),
                (series, bin) -> Links.toFunction(scope, series, Calls.NONE));
        return blocks.isEmpty()
                ? Plot.empty(scope, "calls")
                : new Plot(
                        scope,
                        scope.trace().isByChare() ? "Overhead is left blank." : "",
                        new Listing(
                                List.of(
                                        FROM,
                                        TO,
                                        new Listing.Column("name", "Function", Unit.TEXT),
                                        new Listing.Column("exclusiveNs", "Exclusive", Unit.DURATION)),
                                () -> rows(
                                        sums,
                                        sums::amount,
                                        (series, bin) -> Listing.Row.of(
                                                () -> Links.toFunction(scope, series, Calls.NONE)
                                                        .during(bins.start(bin), bins.start(bin + 1)),
                                                bins.start(bin),
                                                bins.start(bin + 1),
                                                scope.functions().name(series),
                                                sums.amount(series, bin)))),
                        new Figure(
                                ScopeAxes.time(scope),
                                Axis.Measured.upTo(
                                        "time of "
                                                + Words.count(
                                                        threads, scope.trace().isCharm() ? "processor" : "thread"),
                                        Unit.SHARE,
                                        Math.max(1, Stacking.top(blocks))),
                                blocks,
                                stacking.legend()));
    }

    Plot utilisation() {
        Sums sums = CallSums.overTime(scope, question.bins());
        Bins bins = sums.bins();
        double threads = Math.max(1, scope.threads());
        int[] useful = sums.series().filter(scope.functions()::isUseful).toArray();
        IntToDoubleFunction busy = bin -> IntStream.of(useful)
                        .mapToLong(function -> sums.amount(function, bin))
                        .sum()
                / threads
                / Math.max(1, bins.start(bin + 1) - bins.start(bin));
        IntFunction<Link> link = bin -> Link.NONE.during(bins.start(bin), bins.start(bin + 1));
        List<Figure.Block> blocks = IntStream.range(0, bins.count())
                .mapToObj(bin -> new Figure.Block(
                        new Span(bins.start(bin) - scope.from(), bins.start(bin + 1) - scope.from()),
                        new Span(0, busy.applyAsDouble(bin)),
                        question.palette().ramp(0.5),
                        () -> "busy: " + Words.percent(busy.applyAsDouble(bin))
                                + during(bins.start(bin), bins.start(bin + 1)),
                        () -> link.apply(bin)))
                .toList();
        return new Plot(
                scope,
                "The share of the threads' time in which they compute.",
                new Listing(
                        List.of(FROM, TO, BUSY),
                        () -> IntStream.range(0, bins.count())
                                .mapToObj(bin -> Listing.Row.of(
                                        () -> link.apply(bin),
                                        bins.start(bin),
                                        bins.start(bin + 1),
                                        busy.applyAsDouble(bin)))),
                new Figure(
                        ScopeAxes.time(scope),
                        Axis.Measured.upTo("busy", Unit.SHARE, Math.max(1, Stacking.top(blocks))),
                        blocks,
                        List.of()));
    }

    Plot messages() {
        boolean received = question.measure().endsWith("received");
        boolean isBytes = question.measure().startsWith("bytes");
        Trace trace = scope.trace();
        if (isBytes && trace.summary().bytes() < 0) {
            return Histograms.sizeless(scope);
        }
        Sums sums = new MessageSums(scope, question.byPattern(), received).overTime(question.bins());
        Bins bins = sums.bins();
        Stacking.Measure measure = isBytes ? sums::amount : sums::count;
        Stacking stacking = Stacking.of(scope, sums, question.byPattern(), measure, question.palette());
        Unit unit = isBytes ? Unit.BYTES : Unit.COUNT;
        BiFunction<Integer, Integer, Link> link =
                (series, bin) -> Links.toMessage(trace, sums.example(series, bin), received);
        List<Figure.Block> blocks = blocks(sums, stacking, measure, unit, bin -> 1, link);
        return sums.series().findAny().isEmpty()
                ? Plot.empty(scope, "messages")
                : new Plot(
                        scope,
                        Histograms.POINT_TO_POINT,
                        new Listing(
                                Stream.concat(Stream.of(FROM, TO), Histograms.ofMessages(question).stream())
                                        .toList(),
                                () -> rows(
                                        sums,
                                        sums::count,
                                        (series, bin) -> Listing.Row.of(
                                                () -> link.apply(series, bin)
                                                        .during(bins.start(bin), bins.start(bin + 1)),
                                                bins.start(bin),
                                                bins.start(bin + 1),
                                                Stacking.nameOf(scope, question.byPattern(), series),
                                                sums.count(series, bin),
                                                Unit.known(sums.amount(series, bin))))),
                        new Figure(
                                ScopeAxes.time(scope),
                                Axis.Measured.upTo(
                                        question.measure() + " per " + Words.duration(bins.start(1) - bins.start(0))
                                                + (isBytes ? "," : ""),
                                        unit,
                                        Stacking.top(blocks)),
                                blocks,
                                stacking.legend()));
    }
}
