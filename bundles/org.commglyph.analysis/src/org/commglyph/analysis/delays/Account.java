package org.commglyph.analysis.delays;

import java.util.List;
import java.util.Locale;

/** What a rank's time goes to. Each nanosecond has one. Their ids are public, as JSON values. */
public enum Account {
    COMPUTING("Computing"),
    WAITING("Waiting"),
    MOVING_DATA("Moving data"),
    POLLING("Polling"),
    RUNTIME("The runtime"),
    TRACER("The tracer"),
    NOT_TRACED("Not traced"),
    UNEXPLAINED("Communication, unexplained");

    public static final List<Account> ALL = List.of(values());

    private final String label;

    Account(String label) {
        this.label = label;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String label() {
        return label;
    }
}
