package org.commglyph.analysis.profile;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;

/** The ranks that are farthest from the usual in some measure. */
public final class Extremes {
    private static final int MOST = 10;

    private final long[] values;
    private final long usual;
    private final List<Integer> places;

    /** @param isDistance whether the usual is 0, and not the median */
    public Extremes(Profile profile, IntToLongFunction measure, boolean isDistance) {
        long[] all = new long[profile.scope().places()];
        profile.peers().forEach(place -> all[place] = measure.applyAsLong(place));
        long[] sorted = profile.peers().mapToLong(place -> all[place]).sorted().toArray();
        long middle = isDistance ? 0 : sorted[sorted.length / 2];
        long least = -LongStream.of(sorted)
                .map(value -> -Math.abs(value - middle))
                .sorted()
                .limit(MOST)
                .max()
                .orElse(0);
        places = profile.peers()
                .filter(place -> Math.abs(all[place] - middle) >= Math.max(1, least))
                .boxed()
                .sorted(Comparator.comparingLong(place -> -Math.abs(all[place] - middle)))
                .limit(MOST)
                .toList();
        values = all;
        usual = middle;
    }

    /** The farthest first, and none that has the usual value. */
    public List<Integer> places() {
        return places;
    }

    public long usual() {
        return usual;
    }

    public long value(int place) {
        return values[place];
    }
}
