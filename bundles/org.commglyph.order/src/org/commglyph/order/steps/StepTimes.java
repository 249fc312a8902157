package org.commglyph.order.steps;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;

/** When the steps happen, in nanoseconds since the trace's start. */
public final class StepTimes {
    /** A pause stands out if it is clearly longer than the others' at its step, and by this share of the run. */
    private static final double NOTICEABLE = 0.002;

    private final LongColumn means;
    private final List<Integer> pausing;

    public StepTimes(Sections stored) {
        means = stored.longs("steps.time");
        pausing = List.of();
    }

    public StepTimes(Trace trace, Steps steps, Scratch scratch) {
        double[] sums = new double[steps.count()];
        int[] counts = new int[sums.length];
        double[] pauses = new double[sums.length];
        long[] longest = new long[sums.length];
        int[] slowest = new int[sums.length];
        Calls calls = trace.calls();
        long zero = trace.summary().start();
        for (int rank = 0; rank < trace.ranks(); rank++) {
            int before = Calls.NONE;
            for (int move = steps.moves().first(rank), end = steps.moves().first(rank + 1); move < end; move++) {
                int call = trace.actions().call(steps.moves().firstAction(move));
                if (call != Calls.NONE) {
                    int step = steps.of(move);
                    long pause = before == Calls.NONE ? 0 : Math.max(0, calls.start(call) - calls.end(before));
                    sums[step] += calls.start(call) - zero;
                    counts[step]++;
                    pauses[step] += pause;
                    slowest[step] = pause > longest[step] ? rank : slowest[step];
                    longest[step] = Math.max(longest[step], pause);
                    before = Math.max(call, trace.actions().call(steps.moves().lastAction(move)));
                }
            }
        }
        means = scratch.longs(sums.length, step -> (long) (sums[step] / Math.max(1, counts[step])));
        IntToDoubleFunction usual = step -> (pauses[step] - longest[step]) / Math.max(1, counts[step] - 1);
        pausing = IntStream.range(0, sums.length)
                .filter(step -> counts[step] >= Threshold.RANKS
                        && longest[step]
                                > Math.max(
                                        Threshold.CLEARLY * usual.applyAsDouble(step),
                                        usual.applyAsDouble(step)
                                                + NOTICEABLE * (trace.summary().end() - zero)))
                .boxed()
                .sorted(Comparator.comparingLong(step -> (long) usual.applyAsDouble(step) - longest[step]))
                .map(step -> slowest[step])
                .distinct()
                .toList();
    }

    /** The mean start of a step's calls; 0 if it has none. */
    public long mean(int step) {
        return means.get(step);
    }

    /**
     * The ranks that a sample must not miss if it is to show when a step ends: those with long pauses, the longest
     * first.
     */
    public List<Integer> pausingRanks() {
        return pausing;
    }
}
