package org.commglyph.analysis.compare;

import java.util.Locale;

/** How a run's operation or pattern stands to the first run's. The ids are public, as JSON values. */
public enum Status {
    SAME,
    CHANGED,
    APPEARED,
    VANISHED,
    /** One has the pattern. The other has its operation too, but in other rounds. */
    REGROUPED,
    /** One has it, and the other's tracer may not have recorded it. */
    UNKNOWN,
    /** Neither has it. */
    ABSENT;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isDifference() {
        return this == CHANGED || this == APPEARED || this == VANISHED;
    }
}
