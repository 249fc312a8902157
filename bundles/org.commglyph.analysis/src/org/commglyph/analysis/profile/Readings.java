package org.commglyph.analysis.profile;

import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Trace;

/** A counter's readings, which are some of the trace's samples. Each holds until the location's next. */
public final class Readings {
    private final Trace trace;
    private final Samples samples;
    private final boolean isRate;
    private final Optional<Series> series;
    private final int seriesId;

    /** @param isRate whether a reading stands for the change in a second up to the next */
    public Readings(Trace trace, String counter, boolean isRate) {
        this.trace = trace;
        this.isRate = isRate;
        samples = trace.samples();
        series = samples.seriesOfLocations()
                .filter(each ->
                        each.kind() == Series.Kind.COUNTER && each.name().equals(counter))
                .findFirst();
        seriesId = series.map(samples.allSeries()::indexOf).orElse(-1);
    }

    public IntStream all() {
        return IntStream.range(0, trace.locations().count())
                .flatMap(location ->
                        IntStream.range(firstAfter(location, Long.MIN_VALUE), firstAfter(location, Long.MAX_VALUE)));
    }

    /** The counter's own, also for a rate. */
    public String unit() {
        return series.map(Series::unit).orElse("");
    }

    public int location(int reading) {
        return samples.location(reading);
    }

    public long time(int reading) {
        return samples.time(reading);
    }

    /** Whether there is such a reading, and it is the location's. */
    public boolean isOn(int reading, int location) {
        return reading >= 0
                && reading < samples.count()
                && location(reading) == location
                && samples.seriesId(reading) == seriesId;
    }

    /** The time of the location's next reading, or else the end of all time. */
    public long until(int reading) {
        return isOn(reading + 1, location(reading)) ? time(reading + 1) : Long.MAX_VALUE;
    }

    /** NaN for a rate with no later reading to take it from. */
    public double value(int reading) {
        double value = samples.value(reading);
        return !isRate
                ? value
                : until(reading) == Long.MAX_VALUE || until(reading) == time(reading)
                        ? Double.NaN
                        : 1e9 * (samples.value(reading + 1) - value) / (until(reading) - time(reading));
    }

    public int firstAfter(int location, long time) {
        return samples.firstAfter(location, seriesId, time);
    }

    /** Those of a scope's rank that have a value and hold at some time of its window. */
    public IntStream within(Scope scope, int place) {
        Locations locations = trace.locations();
        return IntStream.range(locations.first(scope.rank(place)), locations.first(scope.rank(place) + 1))
                .flatMap(location -> {
                    int first = firstAfter(location, scope.from() - 1);
                    boolean hasEarlier = isOn(first - 1, location) && until(first - 1) > scope.from();
                    return IntStream.range(hasEarlier ? first - 1 : first, firstAfter(location, scope.to()));
                })
                .filter(reading -> Double.isFinite(value(reading)));
    }
}
