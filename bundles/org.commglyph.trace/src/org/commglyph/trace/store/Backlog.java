package org.commglyph.trace.store;

import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Events that come out of order, kept outside the heap until they can be replayed in order. They are fetched in any
 * order, so the values of a row lie side by side.
 */
public final class Backlog {
    /** The longs of a row: its lane and its kind, its time, and its two values. */
    public static final int WORDS = 4;

    /** Leaves the rows of one time in the order in which they came. */
    public static final IntComparator AS_THEY_CAME = (one, other) -> 0;

    /** One column holds 2 to this power rows. */
    private static final int BITS = 28;

    /** So many rows are fetched together, and still fit into the nearest cache. */
    private static final int AT_ONCE = 256;

    private final Scratch scratch;
    private LongColumn[] columns = {};
    private int size;
    private final long[] single = new long[WORDS];

    /** The rows that {@link #takeUpTo} has handed out, and the first that it has not. */
    private final BitSet taken = new BitSet();

    private int firstHeld;

    public Backlog(Scratch scratch) {
        this.scratch = scratch;
    }

    /** Writes a row into an array, from a place on. */
    public static void put(long[] rows, int at, int lane, long time, int kind, long first, long second) {
        rows[at] = PairIds.pack(lane, kind);
        rows[at + 1] = time;
        rows[at + 2] = first;
        rows[at + 3] = second;
    }

    /**
     * Adds a row and returns it. Its kind and its two values mean what the caller wants. One with a negative lane is
     * never replayed.
     */
    public int add(int lane, long time, int kind, long first, long second) {
        int row = lengthen(1);
        put(single, 0, lane, time, kind, first, second);
        set(row, single, 0, 1);
        return row;
    }

    /** Makes room for some rows, and returns the first. They must be {@linkplain #set set} before any is read. */
    public int lengthen(int rows) {
        int first = size;
        for (int end = Capacity.of((long) size + rows, 1, "record"), more; size < end; size += more) {
            if (size >>> BITS == columns.length) {
                columns = Arrays.copyOf(columns, columns.length + 1);
                columns[columns.length - 1] = scratch.longs();
            }
            more = Math.min(end - size, (1 << BITS) - placeOf(size) / WORDS);
            columns[size >>> BITS].lengthen(more * WORDS);
        }
        return first;
    }

    /** Gives the rows from one on some that have been {@linkplain #put put} into an array. Any thread may. */
    public void set(int first, long[] rows, int from, int to) {
        for (int at = from, row = first; at < to; at++, row++) {
            LongColumn column = columns[row >>> BITS];
            for (int word = 0; word < WORDS; word++) {
                column.set(placeOf(row) + word, rows[at * WORDS + word]);
            }
        }
    }

    public int size() {
        return size;
    }

    private static int placeOf(int row) {
        return (row & (1 << BITS) - 1) * WORDS;
    }

    private long word(int row, int word) {
        return columns[row >>> BITS].get(placeOf(row) + word);
    }

    public int lane(int row) {
        return PairIds.first(word(row, 0));
    }

    public int kind(int row) {
        return (int) word(row, 0);
    }

    public long time(int row) {
        return word(row, 1);
    }

    public long first(int row) {
        return word(row, 2);
    }

    public long second(int row) {
        return word(row, 3);
    }

    public void setFirst(int row, long value) {
        columns[row >>> BITS].set(placeOf(row) + 2, value);
    }

    /**
     * The rows of a lane from a place on, up to a few hundred. It reads each, since in a loop that does nothing else
     * their misses of the processor's cache overlap.
     */
    public int[] fetch(Buckets order, int lane, int from) {
        int[] rows = new int[Math.min(AT_ONCE, order.end(lane) - from)];
        for (int at = 0; at < rows.length; at++) {
            int row = order.item(from + at);
            // No row with a negative lane is in the order, but the compiler cannot know that.
            rows[at] = lane(row) < 0 ? -1 : row;
        }
        return rows;
    }

    /** The rows of each lane, in the order in which they came. */
    public Buckets byLane(int lanes, Scratch room) {
        return Buckets.sortOnAllCores(size, lanes, this::lane, room);
    }

    /** The same for the rows up to a time that it has not handed out before. */
    public Buckets takeUpTo(long time, int lanes, Scratch room) {
        IntColumn due = room.ints();
        for (int row = firstHeld; row < size; row = taken.nextClearBit(row + 1)) {
            if (time(row) <= time) {
                due.add(row);
                taken.set(row);
            }
        }
        firstHeld = taken.nextClearBit(firstHeld);
        return new Buckets(room.ints(), due).thenBy(lanes, this::lane, room);
    }

    /** Sorts each lane's rows by time in place, and returns them. Those that tie keep their order. */
    public Buckets sortByTime(Buckets byLane, IntComparator ties, Scratch room) {
        byLane.sortEach(
                (one, other) ->
                        time(one) == time(other) ? ties.compare(one, other) : Long.compare(time(one), time(other)),
                room);
        return byLane;
    }
}
