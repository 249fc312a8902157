package org.commglyph.analysis.profile;

import java.util.Arrays;
import org.commglyph.trace.Subtotals;

/**
 * Sums exclusive time over time, by moving each call's time from its caller's function to its own. One thread uses it.
 */
final class Spreader {
    private static final BinRow UNUSED = new BinRow(0, 0, 0);
    private static final int TIME = 0;
    private static final int COVERING = 1;

    private final Scope scope;
    private final Bins.Even bins;
    private final double binsPerNano;
    private final CallWalk walk;
    /**
     * By function, two numbers for each bin: the time of the calls that begin or end in it, and how many more calls
     * cover it whole than cover the one before. So a call costs the same however many bins it spans.
     */
    private final BinRow[] rows;
    /** The same rows by path. That of {@link Scope#OUT} comes first, and is no function's. */
    private final BinRow[] rowsOfPaths;

    Spreader(Scope scope, Bins.Even bins) {
        this.scope = scope;
        this.bins = bins;
        binsPerNano = 1.0 / bins.width();
        walk = new CallWalk(scope, scope::stretchOf, this::add, this::addSubtotals);
        rows = new BinRow[scope.functions().count()];
        rowsOfPaths = new BinRow[scope.functions().paths() + 1];
        Arrays.fill(rows, UNUSED);
        Arrays.fill(rowsOfPaths, UNUSED);
        rowsOfPaths[0] = newRow(0);
    }

    /** The window's end may have a bin of its own. */
    private BinRow newRow(int function) {
        return new BinRow(function, bins.count() + 2, 2);
    }

    private BinRow rowOf(int path) {
        BinRow row = rowsOfPaths[path + 1];
        if (row == UNUSED) {
            int function = scope.functions().of(path);
            row = rows[function] == UNUSED ? newRow(function) : rows[function];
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
        long zero = bins.from();
        long width = bins.width();
        for (int at = 0; at < batch.size; at++) {
            BinRow own = rowOf(batch.paths[at]);
            BinRow outer = rowOf(batch.outerPaths[at]);
            long start = batch.starts[at] - zero;
            long end = batch.ends[at] - zero;
            int first = binOf(start);
            long head = Math.min(end, (first + 1) * width) - start;
            move(own, outer, first, TIME, head);
            if (head < end - start) {
                int last = binOf(end);
                move(own, outer, last, TIME, end - last * width);
                move(own, outer, first + 1, COVERING, 1);
                move(own, outer, last, COVERING, -1);
            }
        }
    }

    private boolean addSubtotals(CallWalk batch, int firstRow) {
        Subtotals subtotals = scope.trace().subtotals();
        int bin = binOf(scope.trace().calls().start(batch.first) - bins.from());
        boolean isInOneBin = bin == binOf(subtotals.end(firstRow) - bins.from());
        for (int at = 0; isInOneBin && at < batch.size; at++) {
            move(rowOf(batch.paths[at]), rowOf(batch.outerPaths[at]), bin, TIME, subtotals.nanos(firstRow + at));
        }
        return isInOneBin;
    }

    private static void move(BinRow to, BinRow from, int bin, int field, long amount) {
        to.increase(bin, field, amount);
        from.increase(bin, field, -amount);
    }

    Sums sums() {
        Sums sums = new Sums(rows.length, bins);
        for (int function = 0; function < rows.length; function++) {
            BinRow row = rows[function];
            long covering = 0;
            for (int bin = 0; row != UNUSED && bin < bins.count(); bin++) {
                covering += row.get(bin, COVERING);
                long nanos = row.get(bin, TIME) + covering * bins.width();
                if (nanos != 0) {
                    sums.increase(function, bin, nanos);
                }
            }
        }
        return sums;
    }
}
