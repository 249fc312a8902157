package org.commglyph.trace;

import org.commglyph.trace.store.Stored;

/** What some {@link Samples} measure. */
@Stored("Series")
public record Series(String name, String unit, Kind kind) {
    private static final String TIME = "Time in ";
    private static final String CALLS = "Calls of ";

    /** A summary's total of a function's time, or of its calls. */
    public static Series totalOf(String function, boolean isTime) {
        return new Series((isTime ? TIME : CALLS) + function, isTime ? "ns" : "", Kind.TOTAL);
    }

    /** The function that it is a total of; empty for another kind. */
    public String function() {
        return kind != Kind.TOTAL ? "" : name.substring((unit.isEmpty() ? CALLS : TIME).length());
    }

    /** What a sample's value means. */
    @Stored("SeriesKind")
    public enum Kind {
        /** The reading of a counter or a variable. */
        COUNTER,
        /** Something happened. The value is its duration in nanoseconds, or 0. */
        MARK,
        /** A one-sided put, get or atomic operation. The value is its bytes. */
        TRANSFER,
        /** A sum over the whole run, in a trace that holds only summaries. */
        TOTAL
    }
}
