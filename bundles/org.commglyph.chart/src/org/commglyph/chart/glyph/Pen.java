package org.commglyph.chart.glyph;

/** Draws a glyph's strokes. x runs from 0 at the glyph's left to 1 at its right, and y is in pixels from its top. */
public interface Pen {
    /** What a stroke stands for. */
    enum Ink {
        MESSAGE,
        WRAP_AROUND,
        TEXTURE
    }

    void line(double x1, double y1, double x2, double y2, Ink ink);

    /** A message's. */
    default void line(double x1, double y1, double x2, double y2) {
        line(x1, y1, x2, y2, Ink.MESSAGE);
    }

    /** A pen that draws left for right. */
    default Pen mirrored() {
        return (x1, y1, x2, y2, ink) -> line(1 - x1, y1, 1 - x2, y2, ink);
    }

    /** A pen that starts {@code down} pixels lower, and stretches heights by a factor. */
    default Pen moved(double down, double stretch) {
        return (x1, y1, x2, y2, ink) -> line(x1, down + stretch * y1, x2, down + stretch * y2, ink);
    }
}
