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

    /** The computing within them. */
    private long busy;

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

    void compute(long from, long to) {
        for (int at = Search.first(0, ends.size(), each -> ends.getLong(each) > from);
                at < ends.size() && starts.getLong(at) < to;
                at++) {
            busy += Math.min(to, ends.getLong(at)) - Math.max(from, starts.getLong(at));
        }
    }

    /** How much of the runtime's time is the tracer's, once all computing has been given. */
    long idlingIn(Accounts accounts) {
        double paused = (double) (ends.longStream().sum() - starts.longStream().sum()) * accounts.ranks();
        double idle = paused - busy - accounts.of(Account.TRACER);
        double usual = (accounts.of(Account.RUNTIME) - idle) / Math.max(1, accounts.total() - paused);
        return Math.max(
                0,
                Math.min(
                        accounts.of(Account.RUNTIME),
                        Math.round(idle - usual * (paused - accounts.of(Account.TRACER)))));
    }
}
