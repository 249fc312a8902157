package org.commglyph.formats.io;

import java.util.Locale;

/** A unit for the times of a format that states none. */
public enum TimeUnit {
    S(9),
    MS(6),
    US(3),
    NS(0);

    private final int shift;

    TimeUnit(int shift) {
        this.shift = shift;
    }

    /** The power of ten that turns it into nanoseconds. */
    public int shift() {
        return shift;
    }

    public String symbol() {
        return name().toLowerCase(Locale.ROOT);
    }
}
