package org.commglyph.trace.store;

import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** A column of ints. */
public final class IntColumn extends Column {

    IntColumn(IntFunction<ByteBuffer> memory) {
        super(memory, Integer.BYTES);
    }

    public int get(int index) {
        return Addresses.USABLE
                ? Addresses.Raw.UNSAFE.getInt(address(index) + (index & IN_PAGE) * Integer.BYTES)
                : page(index).getInt((index & IN_PAGE) * Integer.BYTES);
    }

    /** Fills the start of an array with some values, from an index on. */
    public void copy(int from, int[] values, int count) {
        for (int done = 0, more; done < count; done += more) {
            more = Math.min(count - done, IN_PAGE + 1 - (from + done & IN_PAGE));
            page(from + done).asIntBuffer().get(from + done & IN_PAGE, values, done, more);
        }
    }

    public void set(int index, int value) {
        if (Addresses.USABLE) {
            Addresses.Raw.UNSAFE.putInt(address(index) + (index & IN_PAGE) * Integer.BYTES, value);
        } else {
            page(index).putInt((index & IN_PAGE) * Integer.BYTES, value);
        }
    }

    /** Appends a value and returns its index. */
    public int add(int value) {
        int index = grow();
        set(index, value);
        return index;
    }

    public void addAll(IntColumn other, IntUnaryOperator translation) {
        for (int index = 0; index < other.size(); index++) {
            add(translation.applyAsInt(other.get(index)));
        }
    }

    /** Adds to a value and returns the sum. */
    public int increase(int index, int amount) {
        int sum = get(index) + amount;
        set(index, sum);
        return sum;
    }

    /** Sets a value to {@code least} if it is smaller. */
    public void raise(int index, int least) {
        if (get(index) < least) {
            set(index, least);
        }
    }

    /** The first index of an ascending stretch whose value is at least {@code value}, or {@code to}. Near is quick. */
    public int firstAtLeast(int from, int to, int value) {
        int low = from;
        for (int near = Math.min(to - from, NEAR); near > 0; near--, low++) {
            if (get(low) >= value) {
                return low;
            }
        }
        return Search.first(low, to, index -> get(index) >= value);
    }
}
