package org.commglyph.chart;

/** The part of a run that is shown. Rank r covers [r, r + 1). */
public record Viewport(TimeAxis axis, Span time, Span ranks) {
    /** A factor below 1 zooms in. The point at {@code share} of the width stays where it is. */
    public Viewport zoomTime(double factor, double share) {
        return withTime(time.scaled(factor, share, axis == TimeAxis.LOGICAL ? 1 : 10));
    }

    public Viewport zoomRanks(double factor, double share) {
        return withRanks(ranks.scaled(factor, share, 1));
    }

    /** Moves by shares of the width and the height. */
    public Viewport pan(double right, double down) {
        return new Viewport(axis, time.moved(right * time.length()), ranks.moved(down * ranks.length()));
    }

    public Viewport withTime(Span span) {
        return new Viewport(axis, span, ranks);
    }

    public Viewport withRanks(Span span) {
        return new Viewport(axis, time, span);
    }
}
