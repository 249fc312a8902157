package org.commglyph.trace.store;

import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** A column of ints. */
public abstract class IntColumn extends Column {

    private IntColumn(IntFunction<ByteBuffer> memory) {
        super(memory);
    }

    private IntColumn(int size, IntFunction<Page> source) {
        super(size, source);
    }

    static final class Writable extends IntColumn {
        Writable(IntFunction<ByteBuffer> memory) {
            super(memory);
        }

        @Override
        public int get(int index) {
            return Addresses.USABLE
                    ? Addresses.Raw.UNSAFE.getInt(address(index))
                    : buffer(index).getInt(offset(index));
        }
    }

    static final class Packed extends IntColumn {
        Packed(int size, IntFunction<Page> source) {
            super(size, source);
        }

        @Override
        public int get(int index) {
            return page(index).getInt(index & Page.LAST);
        }
    }

    @Override
    final int width() {
        return Integer.BYTES;
    }

    static int offset(int index) {
        return (index & Page.LAST) * Integer.BYTES;
    }

    final long address(int index) {
        return addresses[checked(index) >>> Page.BITS] + offset(index);
    }

    public abstract int get(int index);

    public final void set(int index, int value) {
        if (Addresses.USABLE) {
            Addresses.Raw.UNSAFE.putInt(address(index), value);
        } else {
            buffer(index).putInt(offset(index), value);
        }
    }

    /** Appends a value and returns its index. */
    public final int add(int value) {
        int index = grow();
        set(index, value);
        return index;
    }

    public final void addAll(IntColumn other) {
        addAll(other, IntUnaryOperator.identity());
    }

    public final void addAll(IntColumn other, IntUnaryOperator translation) {
        for (int index = 0; index < other.size(); index++) {
            add(translation.applyAsInt(other.get(index)));
        }
    }

    /** Adds to a value and returns the sum. */
    public final int increase(int index, int amount) {
        int sum = get(index) + amount;
        set(index, sum);
        return sum;
    }

    /** Sets a value to {@code least} if it is smaller. */
    public final void raise(int index, int least) {
        if (get(index) < least) {
            set(index, least);
        }
    }

    /** The first index of an ascending stretch whose value is at least {@code value}, or {@code to}. Near is quick. */
    public final int firstAtLeast(int from, int to, int value) {
        int low = from;
        for (int near = Math.min(to - from, NEAR); near > 0; near--, low++) {
            if (get(low) >= value) {
                return low;
            }
        }
        return Search.first(low, to, index -> get(index) >= value);
    }
}
