package org.commglyph.analysis.profile;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Search;

/** A counter's readings, location after location and by time. Each holds until the location's next. */
public final class Readings {
    private final Samples samples;
    private final boolean isRate;
    private final int[] readings;

    /** @param isRate whether a reading stands for the change in a second up to the next */
    public Readings(Trace trace, String counter, boolean isRate) {
        this.isRate = isRate;
        samples = trace.samples();
        BitSet named = new BitSet();
        List<Series> all = samples.allSeries();
        IntStream.range(0, all.size())
                .filter(id -> all.get(id).kind() == Series.Kind.COUNTER
                        && all.get(id).name().equals(counter))
                .forEach(named::set);
        readings = IntStream.range(samples.first(0), samples.count())
                .filter(sample -> named.get(samples.seriesId(sample)))
                .toArray();
        IntArrays.mergeSort(readings, (one, other) -> compare(one, samples.location(other), samples.time(other)));
    }

    private int compare(int sample, int location, long time) {
        return samples.location(sample) == location
                ? Long.compare(samples.time(sample), time)
                : Integer.compare(samples.location(sample), location);
    }

    public int count() {
        return readings.length;
    }

    /** The counter's own, also for a rate. */
    public String unit() {
        return readings.length == 0 ? "" : samples.series(readings[0]).unit();
    }

    public int location(int reading) {
        return samples.location(readings[reading]);
    }

    public long time(int reading) {
        return samples.time(readings[reading]);
    }

    /** Whether there is such a reading, and it is the location's. */
    public boolean isOn(int reading, int location) {
        return reading >= 0 && reading < readings.length && location(reading) == location;
    }

    /** The time of the location's next reading, or else the end of all time. */
    public long until(int reading) {
        return isOn(reading + 1, location(reading)) ? time(reading + 1) : Long.MAX_VALUE;
    }

    /** NaN for a rate with no later reading to take it from. */
    public double value(int reading) {
        double value = samples.value(readings[reading]);
        return !isRate
                ? value
                : until(reading) == Long.MAX_VALUE || until(reading) == time(reading)
                        ? Double.NaN
                        : 1e9 * (samples.value(readings[reading + 1]) - value) / (until(reading) - time(reading));
    }

    public int firstAfter(int location, long time) {
        return Search.first(0, readings.length, reading -> compare(readings[reading], location, time) > 0);
    }

    /** Those of a scope's rank that have a value and hold at some time of its window. */
    public IntStream within(Scope scope, int place) {
        Locations locations = scope.trace().locations();
        return IntStream.range(locations.first(scope.rank(place)), locations.first(scope.rank(place) + 1))
                .flatMap(location -> {
                    int first = firstAfter(location, scope.from() - 1);
                    boolean hasEarlier = isOn(first - 1, location) && until(first - 1) > scope.from();
                    return IntStream.range(hasEarlier ? first - 1 : first, firstAfter(location, scope.to()));
                })
                .filter(reading -> Double.isFinite(value(reading)));
    }
}
