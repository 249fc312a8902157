package org.commglyph.analysis.profile;

import java.util.Arrays;
import org.commglyph.trace.Subtotals;

/**
 * Sums exclusive time over time, by moving each call's time from its caller's function to its own. One thread uses it.
 */
final class Spreader {
    private static final long[] UNUSED = {};

    private final Scope scope;
    private final Bins.Even bins;
    private final double binsPerNano;
    private final CallWalk walk;
    /**
     * By function, two numbers for each bin: the time of the calls that begin or end in it, and how many more calls
     * cover it whole than cover the one before. So a call costs the same however many bins it spans.
     */
    private final long[][] rows;
    /** The same rows by path. That of {@link Scope#OUT} comes first, and is no function's. */
    private final long[][] rowsOfPaths;

    Spreader(Scope scope, Bins.Even bins) {
        this.scope = scope;
        this.bins = bins;
        binsPerNano = 1.0 / bins.width();
        walk = new CallWalk(scope, scope::stretchOf, this::add, this::addSubtotals);
        rows = new long[scope.functions().count()][];
        rowsOfPaths = new long[scope.functions().paths() + 1][];
        Arrays.fill(rows, UNUSED);
        Arrays.fill(rowsOfPaths, UNUSED);
        rowsOfPaths[0] = newRow();
    }

    /** The window's end may have a bin of its own. */
    private long[] newRow() {
        return new long[2 * (bins.count() + 2)];
    }

    private long[] rowOf(int path) {
        long[] row = rowsOfPaths[path + 1];
        if (row == UNUSED) {
            int function = scope.functions().of(path);
            row = rows[function] == UNUSED ? newRow() : rows[function];
            rows[function] = row;
            rowsOfPaths[path + 1] = row;
        }
        return row;
    }

    /** A multiplication is much quicker than a division, and off by one at most. */
    private int binOf(long offset) {
        int bin = (int) (offset * binsPerNano);
        long rest = offset - bin * bins.width();
        return rest < 0 ? bin - 1 : rest >= bins.width() ? bin + 1 : bin;
    }

    void addRank(int rank) {
        walk.walk(rank);
    }

    private void add(CallWalk batch) {
        long origin = bins.from();
        long width = bins.width();
        for (int at = 0; at < batch.size; at++) {
            long[] own = rowOf(batch.paths[at]);
            long[] outer = rowOf(batch.outerPaths[at]);
            long start = batch.starts[at] - origin;
            long end = batch.ends[at] - origin;
            int first = binOf(start);
            long head = Math.min(end, (first + 1) * width) - start;
            move(own, outer, 2 * first, head);
            if (head < end - start) {
                int last = binOf(end);
                move(own, outer, 2 * last, end - last * width);
                move(own, outer, 2 * (first + 1) + 1, 1);
                move(own, outer, 2 * last + 1, -1);
            }
        }
    }

    private boolean addSubtotals(CallWalk batch, int firstRow) {
        Subtotals subtotals = scope.trace().subtotals();
        int bin = binOf(scope.trace().calls().start(batch.first) - bins.from());
        boolean isInOneBin = bin == binOf(subtotals.end(firstRow) - bins.from());
        for (int at = 0; isInOneBin && at < batch.size; at++) {
            move(rowOf(batch.paths[at]), rowOf(batch.outerPaths[at]), 2 * bin, subtotals.nanos(firstRow + at));
        }
        return isInOneBin;
    }

    private static void move(long[] to, long[] from, int at, long amount) {
        to[at] += amount;
        from[at] -= amount;
    }

    Sums sums() {
        Sums sums = new Sums(rows.length, bins);
        for (int function = 0; function < rows.length; function++) {
            long covering = 0;
            for (int bin = 0; rows[function] != UNUSED && bin < bins.count(); bin++) {
                covering += rows[function][2 * bin + 1];
                sums.increase(function, bin, rows[function][2 * bin] + covering * bins.width());
            }
        }
        return sums;
    }
}
