package org.commglyph.trace.store;

import java.util.function.IntPredicate;

/** Binary search over indices. */
public final class Search {
    private Search() {}

    /** The first index in [from, to) that passes a test which all later ones pass too, or {@code to}. */
    public static int first(int from, int to, IntPredicate test) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** The same, with few tests if it is close to a guess. */
    public static int around(int guess, int from, int to, IntPredicate test) {
        int low = Math.max(from, Math.min(to, guess));
        int high = low;
        for (long reach = 1; low > from && test.test(low - 1); reach *= 2) {
            high = low - 1;
            low = (int) Math.max(from, low - reach);
        }
        for (long reach = 1; high < to && !test.test(high); reach *= 2) {
            low = high + 1;
            high = (int) Math.min(to, high + reach);
        }
        return first(low, high, test);
    }
}
