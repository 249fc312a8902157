package org.commglyph.trace.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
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
    private ByteBuffer[] pages = {};
    private long[] addresses = {};
    private int size;

    /** The values that fit in the pages. */
    private int capacity;

    /** {@code memory} gives that many bytes at a time; {@code width} is the bytes of one value. */
    Column(IntFunction<ByteBuffer> memory, int width) {
        this.memory = memory;
        this.width = width;
    }

    public final int size() {
        return size;
    }

    /** The page of a value. */
    final ByteBuffer page(int index) {
        return pages[Objects.checkIndex(index, size) >>> PAGE_BITS];
    }

    /** Where the page of a value begins. */
    final long address(int index) {
        if (index >= size) {
            throw new IndexOutOfBoundsException(index);
        }
        return addresses[index >>> PAGE_BITS];
    }

    /** Fills a buffer with values from one page. */
    final void copy(int from, ByteBuffer into) {
        into.put(0, page(from), (from & IN_PAGE) * width, into.remaining());
    }

    /** Its memory is about to go. Any later access then throws, where it would crash the JVM. */
    final void invalidate() {
        pages = new ByteBuffer[0];
        addresses = new long[0];
    }

    /** Gives an empty column a size. */
    public final void allocate(int values) {
        for (long first = 0; first < values; first += PAGE) {
            setPage((int) (first >>> PAGE_BITS), memory.apply((int) Math.min(PAGE, values - first) * width));
        }
        size = values;
        capacity = values;
    }

    /** Makes room for one more value and returns its index. */
    final int grow() {
        if (size == capacity) {
            extend();
        }
        return size++;
    }

    /** Makes the last page whole if it is short, and else adds one. */
    private void extend() {
        Capacity.of(size + 1L, 1, "record");
        ByteBuffer page = memory.apply(PAGE * width);
        if ((size & IN_PAGE) != 0) {
            page.put(0, page(size - 1), 0, (size & IN_PAGE) * width);
        }
        setPage(size >>> PAGE_BITS, page);
        capacity = (size & ~IN_PAGE) + PAGE;
    }

    private void setPage(int page, ByteBuffer bytes) {
        pages = Arrays.copyOf(pages, page + 1);
        addresses = Arrays.copyOf(addresses, page + 1);
        pages[page] = bytes.order(ByteOrder.LITTLE_ENDIAN);
        addresses[page] = Addresses.of(bytes);
    }
}
