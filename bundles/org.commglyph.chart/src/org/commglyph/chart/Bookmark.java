package org.commglyph.chart;

import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;

/**
 * A time or a stretch that the user has named, in the trace's time. Its colour is ARGB.
 *
 * @param rank that of the call which begins then, if it was set on one
 */
public record Bookmark(String label, Window time, int colour, OptionalInt rank) {
    public Optional<Item> callIn(Trace trace) {
        return rank.stream()
                .filter(own -> own < trace.ranks())
                .flatMap(own -> IntStream.range(
                        trace.locations().first(own), trace.locations().first(own + 1)))
                .map(location -> trace.calls().at(location, time.from()))
                .filter(call -> call != Calls.NONE)
                .<Item>mapToObj(Item.Call::new)
                .max(Comparator.comparingLong(item -> trace.calls().start(((Item.Call) item).call())));
    }

    /** A late rank passes a step long after the others, so its call decides the step, and not the clock. */
    public Span on(Chart chart, TimeAxis axis) {
        return callIn(chart.trace())
                .filter(any -> axis == TimeAxis.LOGICAL)
                .map(call -> call.extent(chart.run(), axis))
                .orElse(chart.clock().spanOf(time, axis));
    }
}
