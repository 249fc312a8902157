package org.commglyph.trace.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntFunction;

/** A growing array of primitives, kept in pages of mapped memory. */
abstract class Column {
    static final int PAGE_BITS = 16;
    static final int PAGE = 1 << PAGE_BITS;
    static final int IN_PAGE = PAGE - 1;

    /** A search looks at so many values one by one before it halves. */
    static final int NEAR = 4;

    private final IntFunction<ByteBuffer> memory;
    private final int width;
    private int size;
    private boolean growing = true;

    /** {@code memory} gives that many bytes at a time; {@code width} is the bytes of one value. */
    Column(IntFunction<ByteBuffer> memory, int width) {
        this.memory = memory;
        this.width = width;
    }

    abstract void setPage(int page, ByteBuffer bytes);

    public final int size() {
        return size;
    }

    /** Gives an empty column its final size. */
    final void allocate(int values) {
        for (long first = 0; first < values; first += PAGE) {
            newPage((int) (first >>> PAGE_BITS), (int) Math.min(PAGE, values - first));
        }
        size = values;
        growing = false;
    }

    /** Makes room for one more value and returns its index. */
    final int grow() {
        if (!growing || size == Integer.MAX_VALUE) {
            throw new IllegalStateException("a column cannot hold more than " + size + " values");
        }
        if ((size & IN_PAGE) == 0) {
            newPage(size >>> PAGE_BITS, PAGE);
        }
        return size++;
    }

    private void newPage(int page, int values) {
        setPage(page, memory.apply(values * width).order(ByteOrder.LITTLE_ENDIAN));
    }
}
