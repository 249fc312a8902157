package org.commglyph.trace;

/** What some {@link Samples} measure. */
public record Series(String name, String unit, Kind kind) {
    /** What a sample's value means. */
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
