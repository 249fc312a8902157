package org.commglyph.jobs;

import java.util.Locale;

/** The ways to gather jobs into bags of tasks. The ids are public, as JSON values. */
public enum Reading {
    JOB("each job"),
    USER("bags by user"),
    EXPERIMENT("bags by experiment");

    public final String label;

    Reading(String label) {
        this.label = label;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
