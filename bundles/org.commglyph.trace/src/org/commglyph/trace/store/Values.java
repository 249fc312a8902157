package org.commglyph.trace.store;

import java.util.function.IntToLongFunction;

/** The values of a column, many at a time. Any thread may ask. */
public interface Values {
    /** Puts those from an index on into an array, from its place {@code first} on. */
    void copy(int from, long[] into, int first, int count);

    static Values of(IntToLongFunction each) {
        return (from, into, first, count) -> {
            for (int at = 0; at < count; at++) {
                into[first + at] = each.applyAsLong(from + at);
            }
        };
    }
}
