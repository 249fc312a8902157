package org.commglyph.trace.store;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;

/**
 * Up to {@link #SIZE} values of a column. Each is its distance from a base, in as few bytes as the page needs. A value
 * is read as a whole word, so {@link #PADDING} bytes follow the last.
 *
 * @param address that of the bytes, if {@link Addresses} are usable
 */
record Page(ByteBuffer bytes, long address, int width, long mask, long base) {
    static final int BITS = 16;
    static final int SIZE = 1 << BITS;
    static final int LAST = SIZE - 1;
    static final int PADDING = Long.BYTES;

    private static final Queue<long[]> SPARE = new ConcurrentLinkedQueue<>();

    static Page of(ByteBuffer direct, int width, long base) {
        long mask = width == Long.BYTES ? -1 : (1L << Byte.SIZE * width) - 1;
        return new Page(direct.order(ByteOrder.LITTLE_ENDIAN), Addresses.of(direct), width, mask, base);
    }

    static int countFor(int values) {
        return (int) ((long) values + LAST >>> BITS);
    }

    /** The values on one of a column's pages. */
    static int sizeOf(int page, int values) {
        return Math.min(SIZE, values - (page << BITS));
    }

    /** One of the pages of a column of so many values. {@code memory} gives that many bytes. */
    static Page pack(Values source, int page, int size, IntFunction<ByteBuffer> memory) {
        long[] values = Objects.requireNonNullElseGet(SPARE.poll(), () -> new long[SIZE]);
        int count = sizeOf(page, size);
        source.copy(page << BITS, values, 0, count);
        long least = values[0];
        long most = least;
        for (int at = 0; at < count; at++) {
            if (values[at] < least) {
                least = values[at];
            } else if (values[at] > most) {
                most = values[at];
            }
        }
        int width = Long.BYTES - Long.numberOfLeadingZeros(most - least) / Byte.SIZE;
        Page packed = of(memory.apply(count * width + PADDING), width, least);
        packed.fill(values, width == 0 ? 1 : count);
        SPARE.add(values);
        return packed;
    }

    /** Each word overwrites the zeros of the one before. */
    private void fill(long[] values, int count) {
        for (int at = 0; at < count; at++) {
            setLong(at, values[at] - base);
        }
    }

    int getInt(int at) {
        return (int) base
                + ((int) mask
                        & (Addresses.USABLE
                                ? Addresses.Raw.UNSAFE.getInt(address + at * width)
                                : bytes.getInt(at * width)));
    }

    long getLong(int at) {
        return base
                + (mask
                        & (Addresses.USABLE
                                ? Addresses.Raw.UNSAFE.getLong(address + at * width)
                                : bytes.getLong(at * width)));
    }

    private void setLong(int at, long value) {
        if (Addresses.USABLE) {
            Addresses.Raw.UNSAFE.putLong(address + at * width, value);
        } else {
            bytes.putLong(at * width, value);
        }
    }

    /** Only for a page that is not packed. */
    void paste(int from, long[] values, int first, int count) {
        for (int at = 0; at < count; at++) {
            if (width == Long.BYTES) {
                setLong(from + at, values[first + at]);
            } else if (Addresses.USABLE) {
                Addresses.Raw.UNSAFE.putInt(address + (long) (from + at) * Integer.BYTES, (int) values[first + at]);
            } else {
                bytes.putInt((from + at) * Integer.BYTES, (int) values[first + at]);
            }
        }
    }

    void copyInts(int from, long[] into, int first, int count) {
        for (int at = 0; at < count; at++) {
            into[first + at] = getInt(from + at);
        }
    }

    void copyLongs(int from, long[] into, int first, int count) {
        for (int at = 0; at < count; at++) {
            into[first + at] = getLong(from + at);
        }
    }
}
