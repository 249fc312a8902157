package org.commglyph.trace.store;

import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Items 0, 1, 2... in the order of a small key, by a stable counting sort.
 *
 * @param starts where each key's items begin, and after the last key their number
 */
public record Buckets(IntColumn starts, IntColumn items) {
    /** Sorts {@code count} items by keys below {@code keys}, and leaves out those whose key is negative. */
    public static Buckets sort(int count, int keys, IntUnaryOperator keyOf, Scratch scratch) {
        return sort(count, keys, keyOf, 1, scratch);
    }

    /** The same, for keys that any thread may ask for. */
    public static Buckets sortOnAllCores(int count, int keys, IntUnaryOperator keyOf, Scratch scratch) {
        return sort(count, keys, keyOf, Math.min(Workers.count(), 1 + count / (Workers.ROWS + keys)), scratch);
    }

    /** Each task has a range of the items, and in each bucket the room after that of the task before. */
    private static Buckets sort(int count, int keys, IntUnaryOperator keyOf, int tasks, Scratch scratch) {
        try (Scratch room = scratch.temporary()) {
            IntColumn[] ends = new IntColumn[tasks];
            IntUnaryOperator firstOf = task -> (int) ((long) count * task / tasks);
            Workers.forEach(tasks, task -> {
                IntColumn own = (task == 0 ? scratch : room).ints(keys + 1);
                for (int item = firstOf.applyAsInt(task), end = firstOf.applyAsInt(task + 1); item < end; item++) {
                    int key = keyOf.applyAsInt(item);
                    if (key >= 0) {
                        own.increase(key, 1);
                    }
                }
                ends[task] = own;
            });
            int sum = 0;
            for (int key = 0; key <= keys; key++) {
                for (IntColumn own : ends) {
                    sum = own.increase(key, sum);
                }
            }
            IntColumn items = scratch.ints();
            items.reserve(sum);
            Workers.forEach(tasks, task -> {
                IntColumn own = ends[task];
                for (int first = firstOf.applyAsInt(task), item = firstOf.applyAsInt(task + 1) - 1;
                        item >= first;
                        item--) {
                    int key = keyOf.applyAsInt(item);
                    if (key >= 0) {
                        items.set(own.increase(key, -1), item);
                    }
                }
            });
            return new Buckets(ends[0], items);
        }
    }

    /** Sorts the items again by a more significant key. */
    public Buckets thenBy(int keys, IntUnaryOperator keyOf, Scratch scratch) {
        Buckets sorted = sort(items.size(), keys, place -> keyOf.applyAsInt(item(place)), scratch);
        for (int place = 0; place < sorted.items.size(); place++) {
            sorted.items.set(place, item(sorted.item(place)));
        }
        return sorted;
    }

    /** Sorts the items of each key in place, on all cores. Those that tie keep their order. */
    public void sortEach(IntComparator order, Scratch room) {
        IntColumn spare = room.ints();
        spare.reserve(items.size());
        Workers.forRanks(keys(), "", Progress.NONE, key -> {
            for (long width = 1, end = end(key); width < size(key); width *= 2) {
                for (long from = start(key); from + width < end; from += 2 * width) {
                    merge(spare, (int) from, (int) (from + width), (int) Math.min(end, from + 2 * width), order);
                }
            }
        });
    }

    private void merge(IntColumn spare, int from, int middle, int to, IntComparator order) {
        if (order.compare(item(middle - 1), item(middle)) <= 0) {
            return;
        }
        for (int at = from; at < middle; at++) {
            spare.set(at, item(at));
        }
        for (int left = from, right = middle, at = from; left < middle; at++) {
            boolean takesRight = right < to && order.compare(item(right), spare.get(left)) < 0;
            items.set(at, takesRight ? item(right++) : spare.get(left++));
        }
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
