package org.commglyph.chart.colour;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.steps.Operations;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Words;
import org.commglyph.trace.store.Search;

/**
 * Colours a time by a counter: by its latest reading, or by its change from that to the next. An operation has its
 * start's.
 */
final class ByCounter implements Rule {
    private final Samples samples;
    private final Calls calls;
    private final boolean isRate;
    /** The counter's samples, location after location and by time. */
    private final int[] readings;

    private final Scale scale;
    private final List<Key> keys;

    ByCounter(Trace trace, ColourBy choice, Palette palette) {
        samples = trace.samples();
        calls = trace.calls();
        isRate = choice.kind() == ColourBy.Kind.RATE;
        readings = IntStream.range(0, samples.count())
                .filter(sample -> samples.location(sample) != Samples.NONE
                        && samples.series(sample).kind() == Series.Kind.COUNTER
                        && samples.series(sample).name().equals(choice.counter()))
                .toArray();
        IntArrays.mergeSort(readings, (one, other) -> compare(one, samples.location(other), samples.time(other)));
        String unit = readings.length == 0 ? "" : samples.series(readings[0]).unit();
        scale = Scale.over(
                choice.label(),
                IntStream.range(0, readings.length).mapToDouble(this::valueFrom),
                false,
                value -> (Words.number(value) + " " + unit).strip());
        keys = scale.keys(palette);
    }

    private int compare(int sample, int location, long time) {
        return samples.location(sample) == location
                ? Long.compare(samples.time(sample), time)
                : Integer.compare(samples.location(sample), location);
    }

    private boolean isOn(int place, int location) {
        return place >= 0 && place < readings.length && samples.location(readings[place]) == location;
    }

    private double valueFrom(int place) {
        int sample = readings[place];
        if (!isRate) {
            return samples.value(sample);
        }
        return isOn(place + 1, samples.location(sample))
                ? 1e9
                        * (samples.value(readings[place + 1]) - samples.value(sample))
                        / (samples.time(readings[place + 1]) - samples.time(sample))
                : Double.NaN;
    }

    private int firstAfter(int location, long time) {
        return Search.first(0, readings.length, place -> compare(readings[place], location, time) > 0);
    }

    @Override
    public int keyOf(Cell cell) {
        boolean isStep = cell.operation != Operations.NONE;
        if (isStep && cell.call == Calls.NONE) {
            return 0;
        }
        int location = isStep ? calls.location(cell.call) : cell.location;
        int latest = firstAfter(location, isStep ? calls.start(cell.call) : cell.time) - 1;
        return scale.levelOf(isOn(latest, location) ? valueFrom(latest) : Double.NaN);
    }

    @Override
    public long until(Cell cell) {
        int next = firstAfter(cell.location, cell.time);
        return isOn(next, cell.location) ? samples.time(readings[next]) : Long.MAX_VALUE;
    }

    @Override
    public List<Key> keys() {
        return keys;
    }

    @Override
    public Optional<Scale> scale() {
        return Optional.of(scale);
    }
}
