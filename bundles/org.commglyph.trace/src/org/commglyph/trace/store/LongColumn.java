package org.commglyph.trace.store;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;

/** A column of longs. */
public final class LongColumn extends Column {
    private LongBuffer[] pages = {};

    LongColumn(IntFunction<ByteBuffer> memory) {
        super(memory, Long.BYTES);
    }

    @Override
    void setPage(int page, ByteBuffer bytes) {
        pages = Arrays.copyOf(pages, page + 1);
        pages[page] = bytes.asLongBuffer();
    }

    public long get(int index) {
        return pages[index >>> PAGE_BITS].get(index & IN_PAGE);
    }

    public void set(int index, long value) {
        pages[index >>> PAGE_BITS].put(index & IN_PAGE, value);
    }

    /** Fills a buffer with values from one page. */
    void copy(int from, LongBuffer into) {
        into.put(0, pages[from >>> PAGE_BITS], from & IN_PAGE, into.remaining());
    }

    /** Appends a value and returns its index. */
    public int add(long value) {
        int index = grow();
        set(index, value);
        return index;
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
