package org.commglyph.chart;

import java.util.List;
import org.commglyph.analysis.patterns.Pattern;

/**
 * The place of one glyph and its label.
 *
 * @param occurrences the one that it stands for, or those that are folded into it
 * @param extent the pixels that the occurrences span
 * @param x the glyph's middle
 * @param room the width that is free for the label
 * @param note a count that no bracket gives, such as "×3"; or empty
 */
public record Slot(Pattern pattern, int[] occurrences, Span extent, double x, double room, String note) {
    Slot(Pattern pattern, int[] occurrences, Span extent) {
        this(pattern, occurrences, extent, extent.middle(), 0, "");
    }

    static Span extent(List<Slot> some) {
        return some.stream().map(Slot::extent).reduce(some.get(0).extent(), Span::with);
    }

    Slot at(double middle, double width) {
        return new Slot(pattern, occurrences, extent, middle, width, note);
    }

    Slot noted(String count) {
        return new Slot(pattern, occurrences, extent, x, room, count);
    }

    /** Where a click means this glyph. */
    public Span area() {
        double width = Math.min(room, Math.max(Placement.NARROWEST, extent.length()));
        return new Span(x - width / 2, x + width / 2);
    }
}
