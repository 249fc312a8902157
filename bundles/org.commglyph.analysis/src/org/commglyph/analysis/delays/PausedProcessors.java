package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Search;

/**
 * Charm++ has no calls that wait. While a processor's tracer pauses, the others run out of work instead, and the idling
 * beyond their usual share is the tracer's.
 */
final class PausedProcessors {
    /** The times in which some tracer pauses, apart and in order. */
    private final LongArrayList starts = new LongArrayList();

    private final LongArrayList ends = new LongArrayList();

    /** Of the pauses between two times. */
    PausedProcessors(Trace trace, long from, long to) {
        Calls calls = trace.calls();
        IntStream.range(0, trace.definitions().hasRole(role -> role == Role.PAUSE) ? calls.count() : 0)
                .filter(call ->
                        trace.function(call).role() == Role.PAUSE && calls.start(call) < to && calls.end(call) > from)
                .boxed()
                .sorted(Comparator.comparingLong(calls::start))
                .forEachOrdered(call -> add(Math.max(from, calls.start(call)), Math.min(to, calls.end(call))));
    }

    private void add(long from, long to) {
        if (!ends.isEmpty() && from <= ends.topLong()) {
            ends.add(Math.max(to, ends.popLong()));
        } else {
            starts.add(from);
            ends.add(to);
        }
    }

    /** How much of a stretch lies within them. */
    long within(long from, long to) {
        long nanos = 0;
        for (int at = Search.first(0, ends.size(), each -> ends.getLong(each) > from);
                at < ends.size() && starts.getLong(at) < to;
                at++) {
            nanos += Math.min(to, ends.getLong(at)) - Math.max(from, starts.getLong(at));
        }
        return nanos;
    }

    /** A chare has no time of its own. What the chares leave of the processors' is the runtime's. Returns that. */
    static long giveRestToRuntime(long[] sums, long total) {
        sums[Account.NOT_TRACED.ordinal()] = 0;
        sums[Account.RUNTIME.ordinal()] = total - sums[Account.COMPUTING.ordinal()] - sums[Account.TRACER.ordinal()];
        return sums[Account.RUNTIME.ordinal()];
    }

    /**
     * Does so, but for the idling that is the tracer's, and returns that.
     *
     * @param sums by account, of a time of so many processors
     * @param busy the computing within the pauses
     */
    long settle(long[] sums, long length, int processors, long busy) {
        long pausing = sums[Account.TRACER.ordinal()];
        long rest = giveRestToRuntime(sums, length * processors);
        double paused = (double) (ends.longStream().sum() - starts.longStream().sum()) * processors;
        double idle = paused - busy - pausing;
        double usual = (rest - idle) / Math.max(1, length * processors - paused);
        long idling = Math.max(0, Math.min(rest, Math.round(idle - usual * (paused - pausing))));
        sums[Account.RUNTIME.ordinal()] -= idling;
        sums[Account.TRACER.ordinal()] += idling;
        return idling;
    }
}
