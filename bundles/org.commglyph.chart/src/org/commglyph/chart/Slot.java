package org.commglyph.chart;

import java.util.List;
import org.commglyph.analysis.patterns.Pattern;

/**
 * The place of one glyph and its label.
 *
 * @param occurrences the one that it stands for, or those that are folded into it
 * @param extent the pixels that the occurrences span
 * @param round those that the label belongs over: the extent, or one of a fold's rounds
 * @param x the label's middle
 * @param room the width that is free for the label
 * @param glyph the pixels that the glyph is drawn across, within its {@link #area}
 * @param note a count that no bracket gives, such as "×3"; or empty
 */
public record Slot(
        Pattern pattern, int[] occurrences, Span extent, Span round, double x, double room, Span glyph, String note) {
    private static final double WIDEST_GLYPH = 72;

    Slot(Pattern pattern, int[] occurrences, Span extent) {
        this(pattern, occurrences, extent, extent, extent.middle(), 0, extent, "");
    }

    static Span extent(List<Slot> some) {
        return some.stream().map(Slot::extent).reduce(some.get(0).extent(), Span::with);
    }

    Slot at(double middle, double width) {
        Slot moved = new Slot(pattern, occurrences, extent, round, middle, width, glyph, note);
        return moved.drawnAcross(
                Span.around(middle, Math.min(WIDEST_GLYPH, 0.62 * moved.area().length())));
    }

    Slot over(Span pixels) {
        return new Slot(pattern, occurrences, extent, pixels, pixels.middle(), room, glyph, note);
    }

    Slot drawnAcross(Span pixels) {
        return new Slot(pattern, occurrences, extent, round, x, room, pixels, note);
    }

    Slot noted(String count) {
        return new Slot(pattern, occurrences, extent, round, x, room, glyph, count);
    }

    /** Where a click means this glyph. */
    public Span area() {
        double width = Math.min(room, Math.max(Placement.NARROWEST, extent.length()));
        return new Span(x - width / 2, x + width / 2);
    }
}
