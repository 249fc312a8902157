package org.commglyph.chart.explore;

import org.commglyph.chart.Clock;
import org.commglyph.chart.Span;
import org.commglyph.chart.TimeAxis;

/** A stretch of the trace's time, which may be a point. It means the same on both axes. */
public record Period(long from, long to) {
    public static Period of(Clock clock, TimeAxis axis, Span span) {
        return new Period(clock.time(axis, span.from()), clock.time(axis, span.to()));
    }

    /** With its earlier end first; a selection may be dragged backwards. */
    public Period ordered() {
        return new Period(Math.min(from, to), Math.max(from, to));
    }

    public Span on(Clock clock, TimeAxis axis) {
        return Span.between(clock.position(axis, from), clock.position(axis, to));
    }
}
