package org.commglyph.trace;

import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Sections;

/**
 * The calls summed in batches, so that statistics need not read them all. A location's batches count from its first
 * call. A batch has a row for each path and caller, or no rows if they would save too little. Subtotals depend on their
 * own location alone, so the tasks of a job can find them.
 */
public final class Subtotals {
    /** The calls of a batch; a location's last may have fewer. */
    public static final int BATCH = 256;

    /** As an outer path: the calls are in no other. */
    public static final int OUTERMOST = -1;

    private final IntColumn locations;
    private final IntColumn batches;
    private final IntColumn paths;
    private final IntColumn outerPaths;
    private final IntColumn counts;
    private final IntColumn longestCalls;
    private final LongColumn nanos;
    private final LongColumn longest;
    private final LongColumn ends;

    Subtotals(Sections table) {
        locations = table.ints("location");
        batches = table.ints("batch");
        paths = table.ints("path");
        outerPaths = table.ints("outerPath");
        counts = table.ints("count");
        longestCalls = table.ints("longestCall");
        nanos = table.longs("nanos");
        longest = table.longs("longest");
        ends = table.longs("end");
    }

    /** A location's rows run from its first up to the first of the next location. */
    public int first(int location) {
        return locations.firstAtLeast(0, locations.size(), location);
    }

    /** Among some of one location's rows, the first of a batch or of a later one; else their end. */
    public int firstOfBatch(int from, int to, int batch) {
        return batches.firstAtLeast(from, to, batch);
    }

    public int path(int row) {
        return paths.get(row);
    }

    /** That of the enclosing calls, or {@link #OUTERMOST}. */
    public int outerPath(int row) {
        return outerPaths.get(row);
    }

    public int count(int row) {
        return counts.get(row);
    }

    /** The sum of the calls' durations. */
    public long nanos(int row) {
        return nanos.get(row);
    }

    public long longest(int row) {
        return longest.get(row);
    }

    /** The first call that takes so long, counted from the batch's first. */
    public int longestCall(int row) {
        return longestCalls.get(row);
    }

    /** When the last of the whole batch's calls ends. */
    public long end(int row) {
        return ends.get(row);
    }
}
