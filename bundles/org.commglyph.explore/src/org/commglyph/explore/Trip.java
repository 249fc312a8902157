package org.commglyph.explore;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.chart.scene.Clock;
import org.commglyph.chart.scene.Rows;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Words;

/** A rank, and a step or a time, as a user types them. Any may be empty. */
public record Trip(String rank, String step, String time) {
    private record Place(OptionalInt rank, TimeAxis axis, double position) {}

    /** @throws IllegalArgumentException with what to tell the user */
    public void check(Explorer explorer) {
        placeIn(explorer);
    }

    /** Goes there, and selects the nearest call. Throws as {@link #check} does. */
    public void take(Navigator navigator) {
        Explorer explorer = navigator.explorer();
        Place place = placeIn(explorer);
        Clock clock = explorer.chart().clock();
        Viewport viewport = explorer.viewport();
        long moment = clock.time(place.axis, place.position);
        double middle = place.axis == viewport.axis() ? place.position : clock.position(viewport.axis(), moment);
        double length = step.isBlank() && time.isBlank()
                ? viewport.time().length()
                : Math.min(
                        viewport.time().length(),
                        2 * navigator.stepsAround(middle).length());
        Span rows = place.rank.isEmpty() ? viewport.rows() : navigator.rowsAround(place.rank.getAsInt());
        explorer.jump(new Viewport(viewport.axis(), Span.around(middle, length), rows).zoomTime(1, 0.5));
        explorer.select(
                place.rank.isEmpty()
                        ? Optional.empty()
                        : navigator.callNear(place.rank.getAsInt(), place.axis, place.position),
                Optional.of(new Window(moment, moment)));
    }

    private Place placeIn(Explorer explorer) {
        if (!step.isBlank() && !time.isBlank()) {
            throw new IllegalArgumentException("Give a step or a time, not both.");
        }
        Run run = explorer.run();
        OptionalInt chosen = rank.isBlank() ? OptionalInt.empty() : OptionalInt.of(rankIn(explorer));
        if (!step.isBlank()) {
            return new Place(chosen, TimeAxis.LOGICAL, stepIn(run) + 0.5);
        }
        if (!time.isBlank()) {
            return new Place(
                    chosen, TimeAxis.PHYSICAL, explorer.chart().clock().position(TimeAxis.PHYSICAL, timeIn(run)));
        }
        return new Place(chosen, explorer.axis(), explorer.viewport().time().middle());
    }

    private int rankIn(Explorer explorer) {
        Trace trace = explorer.trace();
        String text = rank.strip();
        int number = text.matches("\\d{1,9}")
                ? Integer.parseInt(text)
                : IntStream.range(0, trace.isByChare() ? trace.ranks() : 0)
                        .filter(each -> trace.nameOf(each).equalsIgnoreCase(text))
                        .findFirst()
                        .orElse(-1);
        if (number < 0 || number >= trace.ranks()) {
            throw new IllegalArgumentException("The ranks run from " + trace.nameOf(0) + " to "
                    + trace.nameOf(Math.max(0, trace.ranks() - 1)) + ".");
        }
        if (explorer.look().rows().rowOf(number) == Rows.HIDDEN) {
            throw new IllegalArgumentException("The filter hides " + trace.labelOf(number) + ".");
        }
        return number;
    }

    private int stepIn(Run run) {
        int steps = run.steps().count();
        String text = step.strip();
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) >= steps) {
            throw new IllegalArgumentException(
                    steps == 0 ? "The run has no steps." : "The steps run from 0 to " + (steps - 1) + ".");
        }
        return Integer.parseInt(text);
    }

    private long timeIn(Run run) {
        Summary summary = run.trace().summary();
        long nanos = Words.nanosOf(time.strip())
                .orElseThrow(() -> new IllegalArgumentException("A time has a unit, as in 1.5 ms: ns, us, ms or s."));
        if (nanos < summary.start() || nanos > summary.end()) {
            throw new IllegalArgumentException(
                    "The run lasts from " + Words.time(summary.start()) + " to " + Words.time(summary.end()) + ".");
        }
        return nanos;
    }
}
