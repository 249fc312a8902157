package org.commglyph.trace.store;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.eclipse.jdt.annotation.Nullable;

/**
 * An array of primitives in {@link Page}s outside the heap. It is either writable and can grow, or it is packed and
 * only to be read, by any thread. A packed one gets each page when that is first touched.
 */
public abstract class Column implements Values {
    /** A search looks at so many values one by one before it halves. */
    static final int NEAR = 4;

    /** The first page grows by this factor, since most columns of a small trace stay short. */
    private static final int GROWTH = 16;

    /** Gives a packed column's page by its number, or so many values' room to a writable one. */
    private final IntFunction<Page> source;

    private @Nullable Page[] pages;
    private int size;
    /** The values that fit in the pages. */
    private int capacity;

    Column(int size, IntFunction<Page> source) {
        this.size = size;
        this.source = source;
        pages = new Page[Page.countFor(size)];
    }

    public final int size() { return size; }

    /** The page of a value. Two threads may both get one, which does no harm. */
    final Page page(int index) {
        if (index >= size) {
            throw new IndexOutOfBoundsException(index);
        }
        Page page = pages[index >>> Page.BITS];
        return page != null ? page : load(index >>> Page.BITS);
    }

    private Page load(int number) {
        Page page = source.apply(number);
        pages[number] = page;
        return page;
    }

    @Override
    public final void copy(int from, long[] into, int first, int count) {
        for (int done = 0, more; done < count; done += more) {
            int at = from + done & Page.LAST;
            more = Math.min(count - done, Page.SIZE - at);
            Page page = page(from + done + more - 1);
            if (this instanceof IntColumn) {
                page.copyInts(at, into, first + done, more);
            } else {
                page.copyLongs(at, into, first + done, more);
            }
        }
    }

    /** Its memory is about to go. Any later access then throws, where it would crash the JVM. */
    final void invalidate() {
        pages = new Page[0];
        capacity = size;
    }

    /** Gives an empty column so many zeros. */
    public final void allocate(int values) {
        pages = new Page[Page.countFor(values)];
        for (int number = 0; number < pages.length; number++) {
            Page page = source.apply(Page.sizeOf(number, values));
            Segments.clear(page.bytes());
            pages[number] = page;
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

    /** Makes the last page longer if it is short, and else adds one. */
    private void extend() {
        Capacity.of(size + 1L, 1, "record");
        int used = size & Page.LAST;
        int room = (int) Math.min(Page.SIZE, (size + GROWTH + 0L) * GROWTH);
        Page page = source.apply(room);
        if (used > 0) {
            page.bytes().put(0, page(size - 1).bytes(), 0, used * page.width());
        }
        pages = Arrays.copyOf(pages, (size >>> Page.BITS) + 1);
        pages[size >>> Page.BITS] = page;
        capacity = size - used + room;
    }
}
