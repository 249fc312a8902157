package org.commglyph.trace.store;

import java.util.function.IntFunction;

/** A column of longs. */
public final class LongColumn extends Column {

    LongColumn(int size, IntFunction<Page> source) { super(size, source); }

    public long get(int index) { return page(index).getLong(index & Page.LAST); }



    public void set(int index, long value) { page(index).setLong(index & Page.LAST, value); }

    /** Appends a value and returns its index. */
    public int add(long value) {
        int index = grow();
        set(index, value);
        return index;
    }

    public void addAll(LongColumn other) {
        for (int index = 0; index < other.size(); index++) {
            add(other.get(index));
        }
    }

    /** The first index of an ascending stretch whose value is at least {@code value}, or {@code to}. Near is quick. */
    public int firstAtLeast(int from, int to, long value) {
        int low = from;
        for (int near = Math.min(to - from, NEAR); near > 0; near--, low++) {
            if (get(low) >= value) {
                return low;
            }
        }
        return Search.first(low, to, index -> get(index) >= value);
    }
}
