package org.commglyph.trace.store;

import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** A column of ints. */
public final class IntColumn extends Column {

    IntColumn(int size, IntFunction<Page> source) { super(size, source); }

    public int get(int index) { return page(index).getInt(index & Page.LAST); }



    public void set(int index, int value) { page(index).setInt(index & Page.LAST, value); }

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
