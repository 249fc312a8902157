package org.commglyph.analysis.delays;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.commglyph.analysis.program.Extent;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;

/** Where each rank is when the trace ends, and for how long nothing has happened there. */
final class LastCalls {
    /** A silence is no hang if it is shorter than so many nanoseconds, which a system may pause any process for. */
    static final long SHORTEST_SILENCE = 100_000_000;

    /** Nor if it is within these multiples of the longest gap between MPI calls, and of the longest that recurs. */
    private static final double OVER_LONGEST = 1.5;

    private static final double OVER_RECURRING = 5;

    /** A tracer that closes the open calls as it stops does so within about so many nanoseconds. */
    private static final long CLOSING = 1_000_000;

    private final Trace trace;
    private final Calls calls;
    private final Extent extent;
    private final CallFacts facts;
    private final PollingLoops loops;

    /** For each rank, the call in which it waits for others; else {@link Calls#NONE}. */
    final int[] blockedIn;

    /** For each rank, when it last did anything, and when it is last known to be alive. */
    final long[] progress;

    final long[] horizons;

    LastCalls(Trace trace, Extent extent, CallFacts facts, PollingLoops loops) {
        this.trace = trace;
        this.extent = extent;
        this.facts = facts;
        this.loops = loops;
        calls = trace.calls();
        blockedIn = new int[trace.ranks()];
        progress = new long[trace.ranks()];
        horizons = new long[trace.ranks()];
        Arrays.fill(blockedIn, Calls.NONE);
        Arrays.fill(progress, extent.runStart());
        Arrays.fill(horizons, extent.runStart());
        for (int location = 0; location < trace.locations().count(); location++) {
            if (calls.first(location) < calls.first(location + 1)) {
                survey(location, trace.locations().rank(location));
            }
        }
        trace.declared().ifPresent(declared -> {
            Arrays.fill(blockedIn, Calls.NONE);
            declared.standstill()
                    .stuck()
                    .forEach(stuck -> stuck.ranks()
                            .forEach(rank -> blockedIn[rank] =
                                    calls.unclosed(trace.locations().first(rank))));
        });
    }

    private void survey(int location, int rank) {
        int last = lastOf(location);
        int open = facts.inMpi(calls.unclosed(location));
        int call = open != Calls.NONE ? open : facts.inMpi(last);
        long end = calls.lastEnd(location);
        horizons[rank] = Math.max(horizons[rank], end);
        if (extent.isFinalised(rank)) {
            progress[rank] = Math.max(progress[rank], extent.finish(rank));
        } else if (call != Calls.NONE && mayBlock(call) && (call == open || isCutOff(call, location))) {
            blockedIn[rank] = blockedIn[rank] == Calls.NONE ? call : blockedIn[rank];
            progress[rank] = Math.max(progress[rank], since(call));
        } else if (last != Calls.NONE) {
            progress[rank] = Math.max(progress[rank], calls.start(last));
            // The calls that end as the record does may have been closed by the tracer.
            for (int up = last; up != Calls.NONE && calls.end(up) < end - CLOSING; up = calls.parent(up)) {
                progress[rank] = Math.max(progress[rank], calls.end(up));
            }
            if (facts.role(last).isMpi() && open == Calls.NONE) {
                progress[rank] = Math.max(progress[rank], calls.end(last));
            }
        }
    }

    /** The last call that says what a thread does; {@link Calls#NONE} if there is none. */
    int lastOf(int location) {
        return IntStream.iterate(calls.first(location + 1) - 1, call -> call >= calls.first(location), call -> call - 1)
                .filter(call -> facts.role(call) != Role.PAUSE
                        && facts.role(call) != Role.UNTRACED
                        && !trace.function(call).isAnonymous()
                        && !trace.function(call).name().equals("Idle"))
                .findFirst()
                .orElse(Calls.NONE);
    }

    /** When a call began, or the loop of polls that it ends. */
    long since(int call) {
        return facts.role(call).polls() ? loops.since(call) : calls.start(call);
    }

    private boolean mayBlock(int call) {
        return facts.communicates(call) && !facts.standard(call).begins() && facts.role(call) != Role.MOVE;
    }

    /** Whether a call ends with the record, and has received nothing. */
    private boolean isCutOff(int call, int location) {
        int last = calls.first(location + 1) - 1;
        long end = facts.role(last) == Role.PAUSE ? calls.start(last) : calls.lastEnd(location);
        return calls.end(call) >= end - CLOSING
                && (facts.role(call).polls()
                        || IntStream.of(trace.actions().ofCall(call))
                                .noneMatch(action -> trace.actions().kind(action) == Program.Kind.RECEIVE));
    }

    /** How long a silence must be, to be unlike anything that the run has had. */
    long longestUsualSilence() {
        return extent.active().mapToLong(this::longestUsualSilence).reduce(SHORTEST_SILENCE, Math::max);
    }

    private long longestUsualSilence(int rank) {
        int location = trace.locations().first(rank);
        long longest = 0;
        long second = 0;
        long since = extent.begin(rank);
        for (int call = calls.first(location);
                call < calls.first(location + 1) && calls.start(call) <= progress[rank];
                call++) {
            if (facts.communicates(call)) {
                long silence = calls.start(call) - since;
                second = Math.max(second, Math.min(longest, silence));
                longest = Math.max(longest, silence);
                since = Math.max(since, calls.start(call));
            }
        }
        return (long) Math.max(OVER_LONGEST * longest, OVER_RECURRING * second);
    }
}
