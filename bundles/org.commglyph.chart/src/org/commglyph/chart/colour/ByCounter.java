package org.commglyph.chart.colour;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.profile.Readings;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.order.steps.Moves;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** Colours a time by a counter's latest reading. A move has its start's. */
final class ByCounter implements Rule {
    private final Calls calls;
    private final Readings readings;
    private final Scale scale;
    private final List<Key> keys;

    ByCounter(Trace trace, ColourBy choice, Palette palette) {
        calls = trace.calls();
        readings = new Readings(trace, choice.counter(), choice.kind() == ColourBy.Kind.RATE);
        String unit = readings.unit();
        scale = Scale.over(
                choice.label(),
                readings.all().mapToDouble(readings::value),
                false,
                value -> (Words.number(value) + " " + unit).strip());
        keys = scale.keys(palette);
    }

    @Override
    public int keyOf(Cell cell) {
        boolean isStep = cell.move != Moves.NONE;
        if (isStep && cell.call == Calls.NONE) {
            return 0;
        }
        int location = isStep ? calls.location(cell.call) : cell.location;
        int latest = readings.firstAfter(location, isStep ? calls.start(cell.call) : cell.time) - 1;
        return scale.levelOf(readings.isOn(latest, location) ? readings.value(latest) : Double.NaN);
    }

    @Override
    public long until(Cell cell) {
        int next = readings.firstAfter(cell.location, cell.time);
        return readings.isOn(next, cell.location) ? readings.time(next) : Long.MAX_VALUE;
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
