package org.commglyph.chart.explore;

import java.util.Optional;
import org.commglyph.analysis.RunPart;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Clock;
import org.commglyph.chart.Span;
import org.commglyph.chart.TimeAxis;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.work.Progress;

/** A stretch of the trace's time, which may be a point. It means the same on both axes, and whole turns stay whole. */
@Stored("Window")
public record Period(long from, long to) {
    public static Period of(Chart chart, TimeAxis axis, Span span) {
        return partOf(chart, axis, span)
                .map(part -> new Period(part.from(), part.to()))
                .orElse(new Period(
                        chart.clock().time(axis, span.from()), chart.clock().time(axis, span.to())));
    }

    /** All of an axis is the whole trace, which may have time before its first phase. */
    private static Optional<RunPart> partOf(Chart chart, TimeAxis axis, Span span) {
        return chart.turns(axis)
                .filter(any -> !span.equals(chart.clock().whole(axis)))
                .flatMap(turns -> Optional.of(turns.exactly(span))
                        .filter(some -> !some.isEmpty())
                        .map(turns.structure()::partOf));
    }

    /** The whole turns that it is, if it is any. */
    public Optional<RunPart> partIn(Chart chart) {
        Clock clock = chart.clock();
        return partOf(
                chart,
                TimeAxis.PHYSICAL,
                Span.between(clock.position(TimeAxis.PHYSICAL, from), clock.position(TimeAxis.PHYSICAL, to)));
    }

    /** With its earlier end first; a selection may be dragged backwards. */
    public Period ordered() {
        return new Period(Math.min(from, to), Math.max(from, to));
    }

    /**
     * What a chart shows of it on an axis. In logical time that is the steps whose middles it covers, and at least one.
     */
    public Scope scopeIn(Chart chart, TimeAxis axis, Filter filter, Progress progress) {
        Optional<RunPart> part = partIn(chart);
        if (part.isPresent()) {
            return Scope.ofPart(chart.run(), part.get(), filter, progress);
        }
        if (axis == TimeAxis.PHYSICAL) {
            return new Scope(chart.run(), from, to, filter, progress);
        }
        Span steps = on(chart, axis);
        int first = (int) Math.min(Math.round(steps.from()), steps.middle());
        return Scope.ofSteps(chart.run(), first, Math.max(first + 1, (int) Math.round(steps.to())), filter, progress);
    }

    public Span on(Chart chart, TimeAxis axis) {
        return partIn(chart)
                .filter(part -> axis == TimeAxis.LOGICAL && part.firstStep() < part.endStep())
                .map(part -> new Span(part.firstStep(), part.endStep()))
                .orElse(Span.between(
                        chart.clock().position(axis, from), chart.clock().position(axis, to)));
    }
}
