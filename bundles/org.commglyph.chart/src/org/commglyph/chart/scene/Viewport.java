package org.commglyph.chart.scene;

import org.commglyph.display.draw.Span;

/** The part of a run that is shown. Row r of the {@link Rows} covers [r, r + 1). */
public record Viewport(TimeAxis axis, Span time, Span rows) {
    /** The closest zoom in physical time, where ticks of whole nanoseconds still fit. In logical time it is a step. */
    private static final double SHORTEST_NANOS = 10;

    /** A factor below 1 zooms in. The point at {@code share} of the width stays where it is. */
    public Viewport zoomTime(double factor, double share) {
        return withTime(time.scaled(factor, share, axis == TimeAxis.LOGICAL ? 1 : SHORTEST_NANOS));
    }

    public Viewport zoomRows(double factor, double share) {
        return withRows(rows.scaled(factor, share, 1));
    }

    /** Moves by shares of the width and the height. */
    public Viewport pan(double right, double down) {
        return new Viewport(axis, time.moved(right * time.length()), rows.moved(down * rows.length()));
    }

    public Viewport withTime(Span span) {
        return new Viewport(axis, span, rows);
    }

    public Viewport withRows(Span span) {
        return new Viewport(axis, time, span);
    }
}
