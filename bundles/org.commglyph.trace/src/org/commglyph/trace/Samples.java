package org.commglyph.trace;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.store.Sections;

/**
 * Values at points in time: counters, marks and one-sided transfers. They lie by location, and there each series' in
 * the order of time.
 */
public final class Samples {
    /** As a location: the sample is of something else, such as a network link. As a peer: there is none. */
    public static final int NONE = -1;

    private final List<Series> series;
    private final IntColumn ofLocations;
    private final IntColumn seriesIds;
    private final IntColumn locations;
    private final IntColumn peers;
    private final LongColumn times;
    private final LongColumn values;

    Samples(Sections store) {
        series = store.list("series", Series.class);
        ofLocations = store.ints("series.ofLocations");
        seriesIds = store.ints("samples.series");
        locations = store.ints("samples.location");
        peers = store.ints("samples.peer");
        times = store.longs("samples.time");
        values = store.longs("samples.value");
    }

    public List<Series> allSeries() {
        return series;
    }

    /** Those that some location has a sample of. */
    public Stream<Series> seriesOfLocations() {
        return IntStream.range(0, ofLocations.size()).map(ofLocations::get).mapToObj(series::get);
    }

    public int count() {
        return seriesIds.size();
    }

    /** A location's samples run from its first up to the first of the next location. */
    public int first(int location) {
        return locations.firstAtLeast(0, count(), location);
    }

    /** A location's first sample of a series that is later than a time; else what follows its last. */
    public int firstAfter(int location, int seriesId, long time) {
        int end = first(location + 1);
        int from = first(location);
        while (from < end && seriesId(from) != seriesId) {
            from = endOfSeries(from, end);
        }
        return from == end ? end : Search.first(from, endOfSeries(from, end), sample -> time(sample) > time);
    }

    private int endOfSeries(int first, int end) {
        return Search.first(first, end, sample -> seriesId(sample) != seriesId(first));
    }

    /** The place of the sample's series in {@link #allSeries}. */
    public int seriesId(int sample) {
        return seriesIds.get(sample);
    }

    public Series series(int sample) {
        return series.get(seriesId(sample));
    }

    public int location(int sample) {
        return locations.get(sample);
    }

    /** The rank at the other end of a transfer. */
    public int peer(int sample) {
        return peers.get(sample);
    }

    public long time(int sample) {
        return times.get(sample);
    }

    public double value(int sample) {
        return Double.longBitsToDouble(values.get(sample));
    }
}
