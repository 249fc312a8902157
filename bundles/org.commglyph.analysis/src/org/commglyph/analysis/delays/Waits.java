package org.commglyph.analysis.delays;

import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * Every call that waits, in the order of the calls. A call has one wait: its longest, and a late sender before a late
 * receiver.
 */
public final class Waits {
    private final Run run;
    private final Clocks clocks;
    private final Dependencies dependencies;
    private final Meetings meetings;
    /**
     * For each meeting, the member that is waited for: a broadcast's root, or else the last to come.
     */
    private final IntColumn awaited;

    private final IntColumn calls;
    private final IntColumn ranks;
    private final IntColumn kinds;
    private final IntColumn causeCalls;
    private final IntColumn causeRanks;
    private final IntColumn occurrences;
    private final LongColumn nanos;

    Waits(Run run, Clocks clocks, Dependencies dependencies, Scratch scratch, Progress progress) {
        this.run = run;
        this.clocks = clocks;
        this.dependencies = dependencies;
        meetings = dependencies.meetings;
        awaited = scratch.ints(meetings.count(), this::awaitedMember);
        calls = scratch.ints();
        ranks = scratch.ints();
        kinds = scratch.ints();
        causeCalls = scratch.ints();
        causeRanks = scratch.ints();
        occurrences = scratch.ints();
        nanos = scratch.longs();
        Trace trace = run.trace();
        for (int location = 0; location < trace.locations().count(); location++) {
            progress.at(
                    "Finding wait states", (double) location / trace.locations().count());
            survey(
                    trace.calls().first(location),
                    trace.calls().first(location + 1),
                    trace.locations().rank(location));
        }
    }

    private int awaitedMember(int meeting) {
        return meetings.form(meeting) == Meetings.Form.BROADCAST
                ? meetings.root(meeting)
                : IntStream.range(meetings.first(meeting), meetings.first(meeting + 1))
                        .reduce((one, other) -> enter(other) > enter(one) ? other : one)
                        .orElseThrow();
    }

    private long enter(int member) {
        return clocks.start(meetings.call(member), meetings.rank(member));
    }

    private void survey(int first, int end, int rank) {
        Buckets all = dependencies.ofCall;
        for (int call = first; call < end; call++) {
            if (all.size(call) > 0 && dependencies.roleOf(call) != Role.TEST) {
                int longest = longest(call, rank);
                if (longest >= 0) {
                    add(call, rank, longest);
                }
            }
        }
    }

    /** Negative if the call does not wait. Sends come before posts among a call's dependencies. */
    private int longest(int call, int rank) {
        int longest = -1;
        long until = clocks.startInRun(call, rank);
        for (int place = dependencies.ofCall.start(call); place < dependencies.ofCall.end(call); place++) {
            int id = dependencies.ofCall.item(place);
            long arrival = clocks.start(causeCall(id), causeRank(id));
            boolean counts = dependencies.isMeeting(id)
                    ? meetings.form(meetings.of(dependencies.member(id))) != Meetings.Form.REDUCE
                            || meetings.root(meetings.of(dependencies.member(id))) == dependencies.member(id)
                    : !dependencies.isPost(id)
                            || arrival <= clocks.end(call, rank) && (longest < 0 || dependencies.isPost(longest));
            if (counts && arrival > until && clocks.end(call, rank) > clocks.startInRun(call, rank)) {
                longest = id;
                until = arrival;
            }
        }
        return longest;
    }

    private int causeCall(int id) {
        return dependencies.isMeeting(id)
                ? meetings.call(awaited.get(meetings.of(dependencies.member(id))))
                : dependencies.awaitedCall(id);
    }

    private int causeRank(int id) {
        return dependencies.isMeeting(id)
                ? meetings.rank(awaited.get(meetings.of(dependencies.member(id))))
                : dependencies.awaitedRank(id);
    }

    private void add(int call, int rank, int id) {
        int meeting = dependencies.isMeeting(id) ? meetings.of(dependencies.member(id)) : -1;
        WaitKind kind = meeting < 0
                ? dependencies.isPost(id) ? WaitKind.LATE_RECEIVER : WaitKind.LATE_SENDER
                : switch (meetings.form(meeting)) {
                    case BARRIER -> WaitKind.WAIT_AT_BARRIER;
                    case N_BY_N -> WaitKind.WAIT_AT_NXN;
                    case SCAN -> WaitKind.EARLY_SCAN;
                    case ROOTLESS -> WaitKind.WAIT_AT_ROOTED;
                    case BROADCAST -> WaitKind.LATE_BROADCAST;
                    case REDUCE -> WaitKind.EARLY_REDUCE;
                };
        calls.add(call);
        ranks.add(rank);
        kinds.add(kind.ordinal());
        causeCalls.add(causeCall(id));
        causeRanks.add(causeRank(id));
        occurrences.add(
                meeting < 0 ? run.patterns().occurrences().of(dependencies.message(id)) : meetings.occurrence(meeting));
        nanos.add(Math.min(clocks.start(causeCall(id), causeRank(id)), clocks.end(call, rank))
                - clocks.startInRun(call, rank));
    }

    public int count() {
        return calls.size();
    }

    public Wait get(int row) {
        return new Wait(
                WaitKind.ALL.get(kinds.get(row)),
                calls.get(row),
                ranks.get(row),
                nanos.get(row),
                causeCalls.get(row),
                causeRanks.get(row),
                occurrences.get(row));
    }

    public Optional<Wait> of(int call) {
        int row = firstFrom(call);
        return row < count() && calls.get(row) == call ? Optional.of(get(row)) : Optional.empty();
    }

    /** The wait that the awaited thread is in itself for at least half of this one, and so passes on. */
    public Optional<Wait> behind(Wait wait) {
        return behind(wait, wait);
    }

    /** The rank at the end of the chain of such waits, which does not wait then. */
    public int originOf(Wait wait) {
        Wait last = wait;
        // Clocks that disagree could close the chain to a circle.
        for (int links = 0; links < run.trace().ranks(); links++) {
            Optional<Wait> next = behind(last, wait);
            if (next.isEmpty()) {
                break;
            }
            last = next.get();
        }
        return last.causeRank();
    }

    private Optional<Wait> behind(Wait wait, Wait during) {
        long from = clocks.startInRun(during.call(), during.rank());
        int firstCall = run.trace().calls().first(run.trace().calls().location(wait.causeCall()));
        for (int row = firstFrom(wait.causeCall()) - 1; row >= 0 && call(row) >= firstCall; row--) {
            long start = clocks.startInRun(call(row), wait.causeRank());
            long shared = Math.min(start + nanos(row), from + during.nanos()) - Math.max(start, from);
            if (2 * shared >= during.nanos()) {
                return Optional.of(get(row));
            } else if (start <= from) {
                break;
            }
        }
        return Optional.empty();
    }

    /** The first wait of that call or a later one; else {@link #count}. */
    public int firstFrom(int call) {
        return calls.firstAtLeast(0, count(), call);
    }

    public int call(int row) {
        return calls.get(row);
    }

    int cause(int row) {
        return causeCalls.get(row);
    }

    int occurrence(int row) {
        return occurrences.get(row);
    }

    long nanos(int row) {
        return nanos.get(row);
    }
}
