package org.commglyph.chart;

import org.commglyph.analysis.patterns.Pattern;

/**
 * The place of one glyph and its label.
 *
 * @param occurrences the one that it stands for, or those that are folded into it
 * @param extent the pixels that the occurrences span
 * @param x the glyph's middle
 * @param room the width that is free for the label
 */
public record Slot(Pattern pattern, int[] occurrences, Span extent, double x, double room) {
    Slot at(double middle, double width) {
        return new Slot(pattern, occurrences, extent, middle, width);
    }

    /** Where a click means this glyph. */
    public Span area() {
        double width = Math.min(room, Math.max(Placement.NARROWEST, extent.length()));
        return new Span(x - width / 2, x + width / 2);
    }
}
