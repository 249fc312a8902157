package org.commglyph.analysis.delays;

import java.util.BitSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Function;
import org.commglyph.trace.Role;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;

/**
 * The stretches in which a thread does nothing but test or probe. Each ends with the poll that succeeds, or before
 * other work. They lie in the order of their calls.
 */
final class PollingLoops {
    /** Up to so many nanoseconds between polls are the loop's own; with no call of the program's, ten times that. */
    private static final long BETWEEN = 10_000;

    private static final Set<String> SLEEPS = Set.of("sleep", "usleep", "nanosleep", "sched_yield");

    private final Trace trace;
    private final Calls calls;
    private final CallFacts facts;
    private final IntColumn firsts;
    private final IntColumn lasts;

    /** The time between failed polls that is too long for a loop's own, and holds no call: work, or a sleep. */
    private long doubtful;

    /** The polls that succeed are among those {@code explained}. */
    PollingLoops(Trace trace, CallFacts facts, BitSet explained, Kept kept) {
        this.trace = trace;
        this.facts = facts;
        calls = trace.calls();
        firsts = kept.ints("first");
        lasts = kept.ints("last");
        if (kept.isNew() && trace.definitions().hasRole(Role::polls)) {
            IntStream.range(0, trace.locations().count()).forEach(location -> survey(location, explained));
        }
    }

    private void survey(int location, BitSet explained) {
        int failed = Calls.NONE;
        for (int call = calls.first(location), end = calls.first(location + 1); call < end; call++) {
            if (!facts.communicates(call)) {
                continue;
            }
            boolean polls = facts.role(call).polls();
            if (polls && failed != Calls.NONE && isIdleBetween(failed, call)) {
                if (count() == 0 || last(count() - 1) != failed) {
                    firsts.add(failed);
                    lasts.add(call);
                }
                lasts.set(count() - 1, call);
            }
            failed = polls && !explained.get(call) ? call : Calls.NONE;
        }
    }

    private boolean isIdleBetween(int failed, int next) {
        long gap = calls.start(next) - calls.end(failed);
        boolean works = false;
        for (int call = failed + 1; call < next && gap > BETWEEN; call++) {
            Function function = trace.function(call);
            if (calls.start(call) >= calls.end(failed) && calls.end(call) <= calls.start(next) && calls.isLeaf(call)) {
                boolean rests = !function.isUseful() || SLEEPS.contains(function.name());
                gap -= rests ? calls.duration(call) : 0;
                works |= !rests && !function.isAnonymous();
            }
        }
        doubtful += !works && gap > Threshold.VASTLY * BETWEEN ? gap : 0;
        return gap <= (works ? BETWEEN : Threshold.VASTLY * BETWEEN);
    }

    /** Only of loops that are new. */
    long doubtful() {
        return doubtful;
    }

    int count() {
        return lasts.size();
    }

    int last(int loop) {
        return lasts.get(loop);
    }

    long start(int loop) {
        return calls.start(firsts.get(loop));
    }

    /** The first loop that ends with that call or a later one; else {@link #count}. */
    int firstFrom(int call) {
        return lasts.firstAtLeast(0, count(), call);
    }

    /** When the loop began that a poll ends; if it ends none, when it began itself. */
    long since(int poll) {
        int loop = firstFrom(poll);
        return loop < count() && last(loop) == poll ? start(loop) : calls.start(poll);
    }
}
