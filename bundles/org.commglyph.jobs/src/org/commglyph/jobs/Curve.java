package org.commglyph.jobs;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.store.Search;

/** Counts and means by bins of time. A bin holds its start, and the last has no end. */
public final class Curve {
    private static final int EVEN_BINS = 48;
    /** In seconds. */
    private static final long[] GROWING = {
        0, 1, 10, 30, 60, 120, 300, 600, 1200, 3600, 7200, 14_400, 28_800, 57_600, 86_400, 172_800, 345_600, 604_800
    };

    private final long[] starts;
    private final long[] counts;
    private final double[] sums;

    Curve(Rules rules) {
        starts = rules.binWidth().isPresent()
                ? LongStream.rangeClosed(0, EVEN_BINS)
                        .map(bin -> bin * rules.binWidth().getAsLong())
                        .toArray()
                : LongStream.of(GROWING).map(seconds -> seconds * 1_000_000_000).toArray();
        counts = new long[starts.length];
        sums = new double[starts.length];
    }

    /** An unknown time is in no bin. */
    void add(long time, long value) {
        if (time >= 0) {
            int bin = Search.first(1, starts.length, next -> starts[next] > time) - 1;
            counts[bin]++;
            sums[bin] += value;
        }
    }

    public int bins() {
        return starts.length;
    }

    public long start(int bin) {
        return starts[bin];
    }

    public long count(int bin) {
        return counts[bin];
    }

    /** NaN for an empty bin. */
    public double mean(int bin) {
        return sums[bin] / counts[bin];
    }

    /** The share of all that is in a bin or an earlier one. */
    public double shareUpTo(int bin) {
        return (double) LongStream.of(counts).limit(bin + 1L).sum()
                / LongStream.of(counts).sum();
    }

    /** The root of the mean square of the means' differences, over the bins that both have; NaN if there are none. */
    public double errorAgainst(Curve truth) {
        return Math.sqrt(IntStream.range(0, bins())
                .mapToDouble(bin -> Math.pow(mean(bin) - truth.mean(bin), 2))
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN));
    }
}
