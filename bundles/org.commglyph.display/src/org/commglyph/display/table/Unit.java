package org.commglyph.display.table;

import java.util.List;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;

/** What a column's values or an axis's numbers are. */
@Stored("Unit")
public enum Unit {
    TEXT,
    COUNT,
    NUMBER,

    /** From 0 to 1. */
    SHARE,

    RANK,
    BYTES("B", "kB", "MB", "GB", "TB", "PB"),

    /** Nanoseconds. */
    DURATION("ns", "µs", "ms", "s"),

    /** Nanoseconds, on a person's scale. */
    SPAN,
    /** A point in the trace's time, in nanoseconds. */
    TIME("ns", "µs", "ms", "s");

    /** Each a thousand times the one before. */
    public final List<String> symbols;

    Unit(String... symbols) {
        this.symbols = List.of(symbols);
    }

    /** A text, a long or a double as people read it. NaN is an unknown value. */
    public String words(Object value, Trace trace) {
        return this == RANK && value instanceof Number rank ? trace.nameOf(rank.intValue()) : words(value);
    }

    public String words(Object value) {
        if (!(value instanceof Number number) || Double.isNaN(number.doubleValue())) {
            return value instanceof String text ? text : "unknown";
        }
        return switch (this) {
            case TEXT, COUNT, RANK -> Words.count(number.longValue());
            case NUMBER -> Words.number(number.doubleValue());
            case SHARE -> Words.percent(number.doubleValue());
            case SPAN -> Double.isInfinite(number.doubleValue()) ? "any" : Words.span(number.doubleValue());
            case BYTES -> Words.bytes(number.longValue());
            case DURATION -> Words.duration(number.longValue());
            case TIME -> Words.time(number.longValue());
        };
    }

    /** An amount that is negative if it is unknown, as a value. */
    public static Object known(long amount) {
        return amount < 0 ? (Object) Double.NaN : (Object) amount;
    }
}
