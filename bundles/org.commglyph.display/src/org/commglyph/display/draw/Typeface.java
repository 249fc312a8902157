package org.commglyph.display.draw;

import org.commglyph.trace.store.Search;

/** The sans-serif face at a size in pixels. */
public record Typeface(int size, boolean isBold) {
    private static final String ELLIPSIS = "…";

    /**
     * The width in DejaVu Sans, about the widest of the usual faces. Layout cannot ask the surface: it has none yet.
     */
    public double width(String text) {
        return text.codePoints().mapToDouble(Typeface::ems).sum() * size * (isBold ? 1.13 : 1);
    }

    private static double ems(int character) {
        if ("ijlI.,:;|!' ·/-()".indexOf(character) >= 0) {
            return 0.33;
        }
        if ("ftr".indexOf(character) >= 0) {
            return 0.4;
        }
        if ("mwMW…%@".indexOf(character) >= 0 || character > 0x2E7F) {
            return 1;
        }
        if ("+×<>=#".indexOf(character) >= 0) {
            return 0.84;
        }
        return Character.isUpperCase(character) ? 0.72 : "cskvxyz_".indexOf(character) >= 0 ? 0.55 : 0.635;
    }

    /** The text, cut at its end to fit. */
    public String fit(String text, double room) {
        if (width(text) <= room) {
            return text;
        }
        int end = Search.first(0, text.length(), length -> width(text.substring(0, length + 1) + ELLIPSIS) > room);
        return text.substring(0, end) + ELLIPSIS;
    }

    /** The text, cut at its beginning to fit. */
    public String fitEnd(String text, double room) {
        if (width(text) <= room) {
            return text;
        }
        return ELLIPSIS
                + text.substring(
                        Search.first(0, text.length(), start -> width(ELLIPSIS + text.substring(start)) <= room));
    }
}
