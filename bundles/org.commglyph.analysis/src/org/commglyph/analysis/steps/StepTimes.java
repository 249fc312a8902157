package org.commglyph.analysis.steps;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;
import org.commglyph.trace.digest.Digest;
import org.commglyph.trace.digest.NumberTable;

/** When the steps happen, and which ranks come late to them. Times are nanoseconds since the trace's start. */
public final class StepTimes implements Serializable {
    /** A straggler takes so many times as long as the others, and longer by this share of the run. */
    private static final int SLOWER = 3;

    private static final double NOTICEABLE = 0.002;

    /**
     * A rank that takes much longer than the others of a step, between its operation before and this one. Only its own
     * clock measures that.
     *
     * @param from when the others would have been done
     */
    public record Straggler(int rank, int step, long from, long to) implements Serializable {}

    private final double[] means;
    private final List<Straggler> stragglers = new ArrayList<>();

    public StepTimes(Digest digest) {
        NumberTable table = digest.table("steps.times");
        means = IntStream.range(0, table.size())
                .mapToLong(table.longs(0))
                .asDoubleStream()
                .toArray();
        stragglers.addAll(digest.list("steps.stragglers", Straggler.class));
    }

    public StepTimes(Trace trace, Steps steps) {
        means = new double[steps.count()];
        int[] counts = new int[means.length];
        double[] pauses = new double[means.length];
        long[] longest = new long[means.length];
        int[] slowest = new int[means.length];
        Calls calls = trace.calls();
        long origin = trace.summary().start();
        for (int rank = 0; rank < trace.ranks(); rank++) {
            int before = Calls.NONE;
            for (int operation = steps.operations().first(rank),
                            end = steps.operations().first(rank + 1);
                    operation < end;
                    operation++) {
                int call = trace.actions().call(steps.operations().firstAction(operation));
                if (call != Calls.NONE) {
                    int step = steps.of(operation);
                    long pause = before == Calls.NONE ? 0 : Math.max(0, calls.start(call) - calls.end(before));
                    means[step] += calls.start(call) - origin;
                    counts[step]++;
                    pauses[step] += pause;
                    slowest[step] = pause > longest[step] ? call : slowest[step];
                    longest[step] = Math.max(longest[step], pause);
                    // The time in an operation's later calls, such as further waits, is not the rank's own.
                    before = Math.max(
                            call, trace.actions().call(steps.operations().lastAction(operation)));
                }
            }
        }
        for (int step = 0; step < means.length; step++) {
            means[step] /= Math.max(1, counts[step]);
            double usual = (pauses[step] - longest[step]) / Math.max(1, counts[step] - 1);
            if (counts[step] > SLOWER
                    && longest[step] > SLOWER * usual
                    && longest[step] - usual > NOTICEABLE * (trace.summary().end() - origin)) {
                long arrival = calls.start(slowest[step]) - origin;
                stragglers.add(new Straggler(
                        trace.locations().rank(calls.location(slowest[step])),
                        step,
                        arrival - longest[step] + (long) usual,
                        arrival));
            }
        }
    }

    public void addTo(Digest digest) {
        NumberTable table = new NumberTable(1);
        DoubleStream.of(means).forEach(mean -> table.add(Math.round(mean)));
        digest.putTable("steps.times", table);
        digest.put("steps.stragglers", stragglers);
    }

    /** The mean start of a step's calls; 0 if it has none. */
    public double mean(int step) {
        return means[step];
    }

    /** At most one a step. */
    public List<Straggler> stragglers() {
        return Collections.unmodifiableList(stragglers);
    }
}
