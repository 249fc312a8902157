package org.commglyph.trace.store;

import java.nio.ByteBuffer;
import java.util.function.IntFunction;

/** A column of longs. */
public final class LongColumn extends Column {

    LongColumn(IntFunction<ByteBuffer> memory) {
        super(memory, Long.BYTES);
    }

    public long get(int index) {
        return Addresses.USABLE
                ? Addresses.Raw.UNSAFE.getLong(address(index) + (index & IN_PAGE) * Long.BYTES)
                : page(index).getLong((index & IN_PAGE) * Long.BYTES);
    }

    /** Fills the start of an array with some values, from an index on. */
    public void copy(int from, long[] values, int count) {
        for (int done = 0, more; done < count; done += more) {
            more = Math.min(count - done, IN_PAGE + 1 - (from + done & IN_PAGE));
            page(from + done).asLongBuffer().get(from + done & IN_PAGE, values, done, more);
        }
    }

    public void set(int index, long value) {
        if (Addresses.USABLE) {
            Addresses.Raw.UNSAFE.putLong(address(index) + (index & IN_PAGE) * Long.BYTES, value);
        } else {
            page(index).putLong((index & IN_PAGE) * Long.BYTES, value);
        }
    }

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
