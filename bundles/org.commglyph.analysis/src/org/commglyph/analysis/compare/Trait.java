package org.commglyph.analysis.compare;

import java.util.Locale;

/** What can change about a pattern. The ids are public, as JSON values. */
public enum Trait {
    KIND,
    STRIDE,
    GROUP,
    GRID,
    /** Anything else about who sends to whom. */
    FORMULA,
    OCCURRENCES,
    MESSAGES,
    BYTES,
    WAITING;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it says how much, and not what. */
    public boolean isAmount() {
        return compareTo(FORMULA) > 0;
    }
}
