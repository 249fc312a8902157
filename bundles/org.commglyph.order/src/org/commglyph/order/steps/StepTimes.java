package org.commglyph.order.steps;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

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
        Sums all = new Kept(scratch)
                .sumRanges(
                        "times",
                        trace.ranks(),
                        Workers.tasksFor(steps.moves().count(), 4L * steps.count()),
                        "",
                        Progress.NONE,
                        (first, end, own) -> {
                            Sums sums = new Sums(steps.count());
                            IntStream.range(first, end).forEach(rank -> sums.addRank(rank, trace, steps));
                            return sums;
                        },
                        Sums::addAll);
        means = scratch.longs(steps.count(), step -> (long) (all.starts[step] / Math.max(1, all.counts[step])));
        double noticeable =
                NOTICEABLE * (trace.summary().end() - trace.summary().start());
        pausing = IntStream.range(0, steps.count())
                .filter(step -> all.counts[step] >= Threshold.RANKS
                        && all.longest[step]
                                > Math.max(Threshold.CLEARLY * all.usual(step), all.usual(step) + noticeable))
                .boxed()
                .sorted(Comparator.comparingLong(step -> (long) all.usual(step) - all.longest[step]))
                .map(step -> all.slowest[step])
                .distinct()
                .toList();
    }

    /** For each step, of some ranks' calls and the pauses before them. The slowest is the first with the longest. */
    private record Sums(int[] counts, double[] starts, double[] pauses, long[] longest, int[] slowest) {
        Sums(int steps) {
            this(new int[steps], new double[steps], new double[steps], new long[steps], new int[steps]);
        }

        void addRank(int rank, Trace trace, Steps steps) {
            Calls calls = trace.calls();
            int before = Calls.NONE;
            for (int move = steps.moves().first(rank), end = steps.moves().first(rank + 1); move < end; move++) {
                int call = trace.actions().call(steps.moves().firstAction(move));
                if (call != Calls.NONE) {
                    long pause = before == Calls.NONE ? 0 : Math.max(0, calls.start(call) - calls.end(before));
                    add(steps.of(move), 1, calls.start(call) - trace.summary().start(), pause, pause, rank);
                    before = Math.max(call, trace.actions().call(steps.moves().lastAction(move)));
                }
            }
        }

        /** Those of later ranks. */
        void addAll(Sums other) {
            for (int step = 0; step < counts.length; step++) {
                add(
                        step,
                        other.counts[step],
                        other.starts[step],
                        other.pauses[step],
                        other.longest[step],
                        other.slowest[step]);
            }
        }

        private void add(int step, int count, double start, double pause, long itsLongest, int rank) {
            counts[step] += count;
            starts[step] += start;
            pauses[step] += pause;
            slowest[step] = itsLongest > longest[step] ? rank : slowest[step];
            longest[step] = Math.max(longest[step], itsLongest);
        }

        /** The mean pause of all but the slowest. */
        double usual(int step) {
            return (pauses[step] - longest[step]) / Math.max(1, counts[step] - 1);
        }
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
