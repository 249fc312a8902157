package org.commglyph.trace.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.Nullable;

/**
 * An array of primitives outside the heap, in pages of {@link Page#SIZE} values. It is writable and can grow, or else
 * it is packed and only to be read, by any thread. The two are classes of their own, so that each caller is compiled
 * for the one that it has.
 */
public abstract class Column implements Values {
    /** A search looks at so many values one by one before it halves. */
    static final int NEAR = 4;

    /** The first page grows by this factor, since most columns of a small trace stay short. */
    private static final int GROWTH = 16;

    private int size;
    /** Of a writable one: its pages, where they are, and the values that fit in them. */
    private ByteBuffer[] buffers = {};

    long[] addresses = {};
    private int capacity;
    /** Of a packed one, the pages that have been touched. */
    private @Nullable Page[] pages;

    private final IntFunction<ByteBuffer> memory;
    private final IntFunction<Page> source;

    /** A writable one. {@code memory} gives room for that many values. */
    Column(IntFunction<ByteBuffer> memory) {
        this.memory = memory;
        source = number -> {
            throw new IllegalStateException("the column is not packed");
        };
        pages = new Page[0];
    }

    /** A packed one. {@code source} gives each page by its number, when that is first touched. */
    Column(int size, IntFunction<Page> source) {
        this.size = size;
        this.source = source;
        memory = values -> {
            throw new IllegalStateException("the column is packed");
        };
        pages = new Page[Page.countFor(size)];
    }

    public final int size() {
        return size;
    }

    /** That of a packed value. Two threads may both get one, which does no harm. */
    final Page page(int index) {
        Page page = pages[checked(index) >>> Page.BITS];
        return page != null ? page : load(index >>> Page.BITS);
    }

    /** That of a writable value. */
    final ByteBuffer buffer(int index) {
        return buffers[checked(index) >>> Page.BITS];
    }

    final int checked(int index) {
        if (index >= size) {
            throw new IndexOutOfBoundsException(index);
        }
        return index;
    }

    private Page load(int number) {
        Page page = source.apply(number);
        pages[number] = page;
        return page;
    }

    /** The bytes of a value in a writable page. */
    abstract int width();

    @Override
    public final void copy(int from, long[] into, int first, int count) {
        for (int done = 0, more; done < count; done += more) {
            int at = from + done & Page.LAST;
            more = Math.min(count - done, Page.SIZE - at);
            Page page = anyPage(from + done + more - 1);
            if (width() == Integer.BYTES) {
                page.copyInts(at, into, first + done, more);
            } else {
                page.copyLongs(at, into, first + done, more);
            }
        }
    }

    /** Sets some values of a writable one to the first of an array. */
    public final void paste(int from, long[] values, int count) {
        for (int done = 0, more; done < count; done += more) {
            int at = from + done & Page.LAST;
            more = Math.min(count - done, Page.SIZE - at);
            anyPage(from + done + more - 1).paste(at, values, done, more);
        }
    }

    private Page anyPage(int index) {
        return pages.length > 0
                ? page(index)
                : new Page(buffers[checked(index) >>> Page.BITS], addresses[index >>> Page.BITS], width(), -1, 0);
    }

    /** Its memory is about to go. Any later access then throws, where it would crash the JVM. */
    final void invalidate() {
        pages = new Page[0];
        buffers = new ByteBuffer[0];
        addresses = new long[0];
        capacity = size;
    }

    /** Gives an empty column so many zeros. */
    public final void allocate(int values) {
        reserve(values);
        Stream.of(buffers).forEach(Segments::clear);
    }

    /** The same with any values, for a caller that sets them all. */
    public final void reserve(int values) {
        buffers = new ByteBuffer[Page.countFor(values)];
        addresses = new long[buffers.length];
        for (int number = 0; number < buffers.length; number++) {
            setPage(number, memory.apply(Page.sizeOf(number, values)));
        }
        size = values;
        capacity = values;
    }

    /** Appends so many values with any content, for a caller that sets them all. */
    public final void lengthen(int more) {
        int end = Capacity.of((long) size + more, 1, "record");
        while (capacity < end) {
            size = capacity;
            extend();
        }
        size = end;
    }

    /** Makes room for one more value and returns its index. */
    final int grow() {
        if (size == capacity) {
            extend();
        }
        return size++;
    }

    /** Makes the last page longer if it is short, and else adds one. */
    private void extend() {
        Capacity.of(size + 1L, 1, "record");
        int number = size >>> Page.BITS;
        int used = size & Page.LAST;
        int room = (int) Math.min(Page.SIZE, (size + (long) GROWTH) * GROWTH);
        ByteBuffer page = memory.apply(room);
        if (used > 0) {
            page.put(0, buffers[number], 0, used * width());
        }
        buffers = Arrays.copyOf(buffers, number + 1);
        addresses = Arrays.copyOf(addresses, number + 1);
        setPage(number, page);
        capacity = size - used + room;
    }

    private void setPage(int number, ByteBuffer page) {
        buffers[number] = page.order(ByteOrder.LITTLE_ENDIAN);
        addresses[number] = Addresses.of(page);
    }
}
