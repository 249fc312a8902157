package org.commglyph.chart.scene;

import org.commglyph.analysis.Run;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.Search;

/**
 * Translates between a position on either axis and the trace's time. A step begins at the mean time at which its moves
 * do, and positions between steps are interpolated, so the translation keeps order and can be reversed.
 */
public final class Clock {
    private final long start;
    private final double duration;
    /** Nanoseconds since the start, for each step and for the end of the last. */
    private final double[] stepTimes;

    public Clock(Run run) {
        Trace trace = run.trace();
        start = trace.summary().start();
        duration = Math.max(1, trace.summary().end() - start);
        int steps = Math.max(1, run.steps().count());
        stepTimes = new double[steps + 1];

        stepTimes[steps] = duration;
        double least = Math.min(1, duration / steps);
        for (int step = 1; step < steps; step++) {
            stepTimes[step] = Math.max(stepTimes[step - 1] + least, run.times().mean(step));
        }
        for (int step = steps - 1; step > 0; step--) {
            stepTimes[step] = Math.min(stepTimes[step], stepTimes[step + 1] - least);
        }
    }

    public Span whole(TimeAxis axis) {
        return new Span(0, axis == TimeAxis.LOGICAL ? stepTimes.length - 1 : duration);
    }

    public long time(TimeAxis axis, double position) {
        double inside = whole(axis).clamp(position);
        if (axis == TimeAxis.PHYSICAL) {
            return start + Math.round(inside);
        }
        int step = Math.min(stepTimes.length - 2, (int) inside);
        return start + Math.round(new Span(stepTimes[step], stepTimes[step + 1]).at(inside - step));
    }

    public Span spanOf(Window time, TimeAxis axis) {
        return Span.between(position(axis, time.from()), position(axis, time.to()));
    }

    public double position(TimeAxis axis, long time) {
        // As doubles, times since 1970 would be off by up to 128 ns.
        double since = Math.max(start, Math.min(start + (long) duration, time)) - start;
        if (axis == TimeAxis.PHYSICAL) {
            return since;
        }
        int step = Search.first(1, stepTimes.length - 1, next -> stepTimes[next] > since) - 1;
        return step + new Span(stepTimes[step], stepTimes[step + 1]).shareOf(since);
    }
}
