package org.commglyph.chart.explore;

import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Clock;
import org.commglyph.chart.Span;
import org.commglyph.chart.TimeAxis;
import org.commglyph.trace.work.Progress;

/** A stretch of the trace's time, which may be a point. It means the same on both axes. */
public record Period(long from, long to) {
    public static Period of(Clock clock, TimeAxis axis, Span span) {
        return new Period(clock.time(axis, span.from()), clock.time(axis, span.to()));
    }

    /** With its earlier end first; a selection may be dragged backwards. */
    public Period ordered() {
        return new Period(Math.min(from, to), Math.max(from, to));
    }

    /**
     * What a chart shows of it on an axis. In logical time that is the steps whose middles it covers, and at least one.
     */
    public Scope scopeIn(Chart chart, TimeAxis axis, Filter filter, Progress progress) {
        if (axis == TimeAxis.PHYSICAL) {
            return new Scope(chart.run(), from, to, filter, progress);
        }
        Span steps = on(chart.clock(), axis);
        int first = (int) Math.min(Math.round(steps.from()), steps.middle());
        return Scope.ofSteps(chart.run(), first, Math.max(first + 1, (int) Math.round(steps.to())), filter, progress);
    }

    public Span on(Clock clock, TimeAxis axis) {
        return Span.between(clock.position(axis, from), clock.position(axis, to));
    }
}
