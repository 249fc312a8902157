package org.commglyph.trace.store;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;

/** A column of ints. */
public final class IntColumn extends Column {
    private IntBuffer[] pages = {};

    IntColumn(IntFunction<ByteBuffer> memory) {
        super(memory, Integer.BYTES);
    }

    @Override
    void setPage(int page, ByteBuffer bytes) {
        pages = Arrays.copyOf(pages, page + 1);
        pages[page] = bytes.asIntBuffer();
    }

    public int get(int index) {
        return pages[index >>> PAGE_BITS].get(index & IN_PAGE);
    }

    public void set(int index, int value) {
        pages[index >>> PAGE_BITS].put(index & IN_PAGE, value);
    }

    /** Fills a buffer with values from one page. */
    void copy(int from, IntBuffer into) {
        into.put(0, pages[from >>> PAGE_BITS], from & IN_PAGE, into.remaining());
    }

    /** Appends a value and returns its index. */
    public int add(int value) {
        int index = grow();
        set(index, value);
        return index;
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
