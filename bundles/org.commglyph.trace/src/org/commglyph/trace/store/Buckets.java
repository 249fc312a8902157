package org.commglyph.trace.store;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Items 0, 1, 2... in the order of a small key, by a stable counting sort.
 *
 * @param starts where each key's items begin, and after the last key their number
 */
public record Buckets(IntColumn starts, IntColumn items) {
    /** Sorts {@code count} items by keys below {@code keys}, and leaves out those whose key is negative. */
    public static Buckets sort(int count, int keys, IntUnaryOperator keyOf, Scratch scratch) {
        IntColumn starts = scratch.ints(keys + 1);
        for (int item = 0; item < count; item++) {
            int key = keyOf.applyAsInt(item);
            if (key >= 0) {
                starts.increase(key, 1);
            }
        }
        for (int key = 1; key <= keys; key++) {
            starts.increase(key, starts.get(key - 1));
        }
        IntColumn items = scratch.ints(starts.get(keys));
        for (int item = count - 1; item >= 0; item--) {
            int key = keyOf.applyAsInt(item);
            if (key >= 0) {
                items.set(starts.increase(key, -1), item);
            }
        }
        return new Buckets(starts, items);
    }

    /** Sorts the items again by a more significant key. */
    public Buckets thenBy(int keys, IntUnaryOperator keyOf, Scratch scratch) {
        Buckets sorted = sort(items.size(), keys, place -> keyOf.applyAsInt(item(place)), scratch);
        for (int place = 0; place < sorted.items.size(); place++) {
            sorted.items.set(place, item(sorted.item(place)));
        }
        return sorted;
    }

    /** The inverse order: the place of each of {@code count} items. */
    public IntColumn places(int count, Scratch scratch) {
        IntColumn places = scratch.ints(count);
        for (int place = 0; place < items.size(); place++) {
            places.set(item(place), place);
        }
        return places;
    }

    public int keys() {
        return starts.size() - 1;
    }

    public int start(int key) {
        return starts.get(key);
    }

    public int end(int key) {
        return starts.get(key + 1);
    }

    public int size(int key) {
        return end(key) - start(key);
    }

    public int[] toArray(int key) {
        int[] array = new int[size(key)];
        int start = start(key);
        Arrays.setAll(array, index -> item(start + index));
        return array;
    }

    public int item(int place) {
        return items.get(place);
    }
}
