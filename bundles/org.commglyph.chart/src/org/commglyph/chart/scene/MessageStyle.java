package org.commglyph.chart.scene;

/** How messages are drawn. */
public enum MessageStyle {
    /** Lines where they can be read, else glyphs. */
    AUTO,
    GLYPHS,
    LINES,
    NONE
}
