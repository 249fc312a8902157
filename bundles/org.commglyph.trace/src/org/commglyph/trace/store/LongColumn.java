package org.commglyph.trace.store;

import java.nio.ByteBuffer;
import java.util.function.IntFunction;

/** A column of longs. */
public abstract class LongColumn extends Column {

    private LongColumn(IntFunction<ByteBuffer> memory) {
        super(memory);
    }

    private LongColumn(int size, IntFunction<Page> source) {
        super(size, source);
    }

    static final class Writable extends LongColumn {
        Writable(IntFunction<ByteBuffer> memory) {
            super(memory);
        }

        @Override
        public long get(int index) {
            return Addresses.USABLE
                    ? Addresses.Raw.UNSAFE.getLong(address(index))
                    : buffer(index).getLong(offset(index));
        }
    }

    static final class Packed extends LongColumn {
        Packed(int size, IntFunction<Page> source) {
            super(size, source);
        }

        @Override
        public long get(int index) {
            return page(index).getLong(index & Page.LAST);
        }
    }

    @Override
    final int width() {
        return Long.BYTES;
    }

    static int offset(int index) {
        return (index & Page.LAST) * Long.BYTES;
    }

    final long address(int index) {
        return addresses[checked(index) >>> Page.BITS] + offset(index);
    }

    public abstract long get(int index);

    public final void set(int index, long value) {
        if (Addresses.USABLE) {
            Addresses.Raw.UNSAFE.putLong(address(index), value);
        } else {
            buffer(index).putLong(offset(index), value);
        }
    }

    /** Appends a value and returns its index. */
    public final int add(long value) {
        int index = grow();
        set(index, value);
        return index;
    }

    public final long[] toArray() {
        long[] all = new long[size()];
        copy(0, all, 0, all.length);
        return all;
    }

    public final void addAll(LongColumn other) {
        for (int index = 0; index < other.size(); index++) {
            add(other.get(index));
        }
    }

    /** The first index of an ascending stretch whose value is at least {@code value}, or {@code to}. Near is quick. */
    public final int firstAtLeast(int from, int to, long value) {
        int low = from;
        for (int near = Math.min(to - from, NEAR); near > 0; near--, low++) {
            if (get(low) >= value) {
                return low;
            }
        }
        return Search.first(low, to, index -> get(index) >= value);
    }
}
