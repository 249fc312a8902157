package org.commglyph.analysis.profile;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The least, the mean and the most of a counter in each bin of a window. The mean weighs readings by how long they
 * hold.
 */
public final class Levels {
    /** @param mostRank the first rank with the most */
    public record Level(long from, long to, double least, double mean, double most, int mostRank) {}

    private final Bins bins;
    private final double[] least;
    private final double[] most;
    private final double[] sums;
    private final double[] weights;
    private final int[] mostRanks;

    private Levels(Bins bins) {
        this.bins = bins;
        least = new double[bins.count()];
        most = new double[least.length];
        sums = new double[least.length];
        weights = new double[least.length];
        mostRanks = new int[least.length];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        Arrays.fill(most, Double.NEGATIVE_INFINITY);
    }

    /** Only the bins in which some reading holds. */
    public static List<Level> of(Scope scope, Readings readings, int mostBins) {
        Levels levels = new Levels(Bins.Even.over(scope.from(), scope.to(), mostBins));
        for (int place = 0; place < scope.places(); place++) {
            int rank = scope.rank(place);
            scope.report((double) place / scope.places());
            readings.within(scope, place)
                    .forEach(reading -> levels.add(
                            rank,
                            Math.max(scope.from(), readings.time(reading)),
                            Math.min(scope.to(), readings.until(reading)),
                            readings.value(reading)));
        }
        return IntStream.range(0, levels.bins.count())
                .filter(bin -> levels.least[bin] <= levels.most[bin])
                .mapToObj(levels::get)
                .toList();
    }

    private void add(int rank, long from, long to, double value) {
        for (int bin = bins.of(from); bin <= bins.of(Math.max(from, to - 1)); bin++) {
            long nanos = Math.min(to, bins.start(bin + 1)) - Math.max(from, bins.start(bin));
            sums[bin] += value * nanos;
            weights[bin] += nanos;
            mostRanks[bin] = value > most[bin] ? rank : mostRanks[bin];
            least[bin] = Math.min(least[bin], value);
            most[bin] = Math.max(most[bin], value);
        }
    }

    private Level get(int bin) {
        return new Level(
                bins.start(bin),
                bins.start(bin + 1),
                least[bin],
                weights[bin] == 0 ? most[bin] : sums[bin] / weights[bin],
                most[bin],
                mostRanks[bin]);
    }
}
