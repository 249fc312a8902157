package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Interned;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Shards;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sink;

/** Collects the samples of a trace that is being read. */
public final class SampleLog {
    private final Interned<Series> series = new Interned<>();
    private final IntColumn seriesIds;
    private final IntColumn locations;
    private final IntColumn peers;
    private final LongColumn times;
    private final LongColumn values;

    SampleLog(Scratch scratch) {
        seriesIds = scratch.ints();
        locations = scratch.ints();
        peers = scratch.ints();
        times = scratch.longs();
        values = scratch.longs();
    }

    public int define(String name, String unit, Series.Kind kind) {
        return series.idOf(new Series(name, unit, kind));
    }

    /** The same series, named after what it is of: for samples that have no location. */
    public int qualify(String owner, int seriesId) {
        Series plain = series.values().get(seriesId);
        return define(owner + " " + plain.name(), plain.unit(), plain.kind());
    }

    /** {@code location} may be {@link Samples#NONE}. */
    public void add(int location, long time, int seriesId, double value) {
        add(location, time, seriesId, value, Samples.NONE);
    }

    public void mark(int location, long time, String name, long duration) {
        add(location, time, define(name, "ns", Series.Kind.MARK), duration);
    }

    /** {@code operation} is "put", "get" or "atomic". */
    public void transfer(int location, long time, String operation, int peer, long bytes) {
        add(location, time, define("one-sided " + operation, "B", Series.Kind.TRANSFER), bytes, peer);
    }

    private void add(int location, long time, int seriesId, double value, int peer) {
        seriesIds.add(seriesId);
        locations.add(location);
        peers.add(peer);
        times.add(time);
        values.add(Double.doubleToRawLongBits(value));
    }

    List<Series> series() {
        return series.values();
    }

    /** Defines another's series, and returns the id here of each. */
    int[] adopt(List<Series> others) {
        return others.stream().mapToInt(series::idOf).toArray();
    }

    int size() {
        return seriesIds.size();
    }

    /** The samples by a key of their locations. */
    Buckets sortedBy(int keys, IntUnaryOperator keyOf, Scratch scratch) {
        return Buckets.sort(size(), keys, sample -> keyOf.applyAsInt(locations.get(sample)), scratch);
    }

    /** Takes all another's series, and some of its samples. {@code own} gives its locations their ids here. */
    void addAll(SampleLog other, IntStream samples, IntUnaryOperator own) {
        int[] ids = adopt(other.series());
        samples.forEach(at -> add(
                other.locations.get(at) < 0 ? Samples.NONE : own.applyAsInt(other.locations.get(at)),
                other.times.get(at),
                ids[other.seriesIds.get(at)],
                Double.longBitsToDouble(other.values.get(at)),
                other.peers.get(at)));
    }

    /** Sorts each run of one location's and one series' samples. Few need it. */
    private void sortByTime(IntColumn order) {
        for (int from = 0, to = 1; from < order.size(); from = to++) {
            int first = order.get(from);
            boolean isSorted = true;
            for (;
                    to < order.size()
                            && seriesIds.get(order.get(to)) == seriesIds.get(first)
                            && locations.get(order.get(to)) == locations.get(first);
                    to++) {
                isSorted &= times.get(order.get(to - 1)) <= times.get(order.get(to));
            }
            if (!isSorted) {
                int[] run = IntStream.range(from, to).map(order::get).toArray();
                IntArrays.mergeSort(run, (one, other) -> Long.compare(times.get(one), times.get(other)));
                for (int at = 0; at < run.length; at++) {
                    order.set(from + at, run[at]);
                }
            }
        }
    }

    /** Of a sample, what tells its run of one location's and one series' from the others. */
    long keyOf(int sample, IntColumn storedLocations) {
        return Shards.keyOfSamples(
                locations.get(sample) < 0 ? Samples.NONE : storedLocations.get(locations.get(sample)),
                seriesIds.get(sample));
    }

    /** Says which samples to keep. */
    interface Filter {
        boolean keeps(int location, long time);
    }

    /** Writes those from {@code first} on, and returns the series of which some location has one. */
    int[] writeTo(Sink store, int first, IntColumn storedLocations, Filter filter, Scratch scratch) {
        IntUnaryOperator location =
                sample -> locations.get(sample) < 0 ? Samples.NONE : storedLocations.get(locations.get(sample));
        Buckets sorted = new Buckets(scratch.ints(), scratch.ints(size() - first, at -> first + at))
                .thenBy(
                        series.values().size(),
                        sample -> filter.keeps(locations.get(sample), times.get(sample)) ? seriesIds.get(sample) : -1,
                        scratch)
                .thenBy(storedLocations.size() + 1, sample -> location.applyAsInt(sample) + 1, scratch);
        sortByTime(sorted.items());
        int count = sorted.items().size();
        store.ints("samples.series", count, place -> seriesIds.get(sorted.item(place)));
        store.ints("samples.location", count, place -> location.applyAsInt(sorted.item(place)));
        store.ints("samples.peer", count, place -> peers.get(sorted.item(place)));

        store.longs("samples.value", count, place -> values.get(sorted.item(place)));
        store.longs("samples.time", count, place -> times.get(sorted.item(place)));
        BitSet located = new BitSet();
        IntStream.range(sorted.end(0), count).forEach(place -> located.set(seriesIds.get(sorted.item(place))));
        return located.stream().toArray();
    }
}
