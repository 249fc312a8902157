package org.commglyph.analysis.delays;

import java.util.List;
import java.util.Locale;

/** The wait states. Their ids are public, as JSON values. */
public enum WaitKind {
    LATE_SENDER("late sender"),
    LATE_RECEIVER("late receiver"),
    WAIT_AT_BARRIER("wait at barrier"),
    WAIT_AT_NXN("wait at N × N"),
    LATE_BROADCAST("late broadcast"),
    EARLY_REDUCE("early reduce"),
    EARLY_SCAN("early scan"),
    WAIT_AT_WINDOW("wait for a window"),
    POLLING("polling"),
    /** A late broadcast or an early reduce, as far as that can be told without the root. */
    WAIT_AT_ROOTED("wait at a collective whose root is not recorded");

    static final List<WaitKind> ALL = List.of(values());

    private final String label;

    WaitKind(String label) {
        this.label = label;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String label() {
        return label;
    }
}
