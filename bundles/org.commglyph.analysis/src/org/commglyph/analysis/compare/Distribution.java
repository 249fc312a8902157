package org.commglyph.analysis.compare;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.CallSite;

/**
 * The exclusive time that a run's ranks spend in a function. A rank that never calls it counts with 0.
 *
 * @param calls negative for the time between calls
 * @param quartiles the least time, the three quartiles and the most
 * @param points ascending; of many ranks an even sample, and the most extreme
 * @param sources those of its longest call
 */
public record Distribution(
        long calls,
        long total,
        int ranks,
        List<Long> quartiles,
        List<Distribution.Point> points,
        List<CallSite> sources) {
    private static final int SAMPLE = 200;
    private static final int EXTREMES = 28;

    /** A rank's time. */
    public record Point(int rank, long nanos) {}

    /** {@code nanos} has the time of each of the ranks, of which there are some. */
    static Distribution of(long calls, int[] ranks, long[] nanos, List<CallSite> sources) {
        int[] order = IntStream.range(0, nanos.length).toArray();
        LongArrays.radixSortIndirect(order, nanos, true);
        int last = order.length - 1;
        List<Long> quartiles = IntStream.rangeClosed(0, 4)
                .mapToObj(quarter -> {
                    long below = nanos[order[quarter * last / 4]];
                    return below
                            + Math.round(quarter * last % 4 / 4.0 * (nanos[order[(quarter * last + 3) / 4]] - below));
                })
                .toList();
        int every = order.length <= SAMPLE + 2 * EXTREMES ? 1 : (order.length + SAMPLE - 1) / SAMPLE;
        List<Point> points = IntStream.rangeClosed(0, last)
                .filter(at -> at % every == 0 || Math.min(at, last - at) < EXTREMES)
                .mapToObj(at -> new Point(ranks[order[at]], nanos[order[at]]))
                .toList();
        return new Distribution(calls, LongStream.of(nanos).sum(), ranks.length, quartiles, points, sources);
    }

    public double mean() {
        return (double) total / ranks;
    }

    public boolean isAbsent() {
        return calls == 0 && total == 0;
    }
}
