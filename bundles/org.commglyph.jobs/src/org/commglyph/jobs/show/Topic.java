package org.commglyph.jobs.show;

import java.util.Locale;

/** What can be shown of job logs. The ids are public, as values of an option and as JSON fields. */
public enum Topic {
    LOGS("Logs"),
    READINGS("Think times"),
    INTERARRIVAL("Interarrival times"),
    RESPONSE("Think time by response time"),
    WAITING("Think time by waiting time"),
    GROUPS("Workload by group");

    public final String title;

    Topic(String title) {
        this.title = title;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasFigure() {
        return this == INTERARRIVAL || this == RESPONSE || this == WAITING;
    }
}
