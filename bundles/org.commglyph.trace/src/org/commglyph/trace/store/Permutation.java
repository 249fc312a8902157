package org.commglyph.trace.store;

import java.util.function.IntUnaryOperator;
import org.commglyph.trace.work.Workers;

/**
 * Where each row of a table goes when the table is sorted by a small key. Rows are read in order and written to as many
 * streams as there are keys, which misses the cache far less than fetching them in their new order.
 *
 * @param starts where each key's rows begin, and after the last key their number
 * @param places each row's new place; negative if it is left out
 */
public record Permutation(IntColumn starts, IntColumn places) {
    /** A stable sort of {@code count} rows by keys below {@code keys}, which leaves out those whose key is negative. */
    public static Permutation sort(int count, int keys, IntUnaryOperator keyOf, Scratch scratch) {
        IntColumn starts = scratch.ints(keys + 1);
        IntColumn places = scratch.ints(count);
        for (int row = 0; row < count; row++) {
            int key = keyOf.applyAsInt(row);
            places.set(row, key);
            if (key >= 0) {
                starts.increase(key, 1);
            }
        }
        for (int key = 1; key <= keys; key++) {
            starts.increase(key, starts.get(key - 1));
        }
        for (int row = count - 1; row >= 0; row--) {
            if (places.get(row) >= 0) {
                places.set(row, starts.increase(places.get(row), -1));
            }
        }
        return new Permutation(starts, places);
    }

    /** The rows that are kept. */
    public int size() {
        return starts.get(starts.size() - 1);
    }

    /** The new place of a row. A negative number, which stands for no row, stays. */
    public int of(int row) {
        return row < 0 ? row : places.get(row);
    }

    public IntColumn apply(IntColumn values, Scratch scratch) {
        IntColumn moved = scratch.ints();
        moved.reserve(size());
        Workers.inRanges(values.size(), Workers.ROWS, (from, end) -> {
            for (int row = from; row < end; row++) {
                int place = places.get(row);
                if (place >= 0) {
                    moved.set(place, values.get(row));
                }
            }
        });
        return moved;
    }

    public LongColumn apply(LongColumn values, Scratch scratch) {
        LongColumn moved = scratch.longs();
        moved.reserve(size());
        Workers.inRanges(values.size(), Workers.ROWS, (from, end) -> {
            for (int row = from; row < end; row++) {
                int place = places.get(row);
                if (place >= 0) {
                    moved.set(place, values.get(row));
                }
            }
        });
        return moved;
    }

    /** For a column whose values are rows of the same table. */
    public IntColumn applyToRows(IntColumn rows, Scratch scratch) {
        return apply(scratch.ints(rows.size(), row -> of(rows.get(row))), scratch);
    }
}
