package org.commglyph.analysis.delays;

import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Runs a window of the main threads again, with some of their time left out. A rank then waits only as long as it must
 * for others. Replayed times count from the window's start.
 *
 * <p>Each rank is a lane of {@link Precedences} with a row for each of its dependencies, whose time is the rank's
 * waiting so far. Each meeting is a lane with a row for each member, whose time is the latest arrival so far.
 */
final class Replay {
    /** A larger message is sent only once its receive is posted. */
    private static final long EAGER_LIMIT = 32 << 10;
    /** So is a smaller one whose send is seen to wait for more than so many nanoseconds. */
    private static final long BLOCKED = 100_000;

    private static final int NO_WAIT = -1;

    /** What is left out besides the waits and the tracer's pauses. */
    enum Mode {
        /** Nothing. */
        UNDISTURBED,
        /** Moving data between ranks, and polling. */
        IDEAL_NETWORK
    }

    private final Trace trace;
    private final Calls calls;
    private final Basis basis;
    private final Dependencies dependencies;
    /** Its places are the ranks' rows. Those of the meetings come after them. */
    private final Buckets ofCall;

    private final Meetings meetings;
    private final Waits waits;
    private final Mode mode;
    private final long from;
    private final long to;
    private final Precedences rows;
    /** For each call that is replayed, its start without its rank's waiting so far. */
    private final LongColumn starts;
    /** For each rank: its first call that is replayed, the end of those, and all its time that is kept. */
    private final int[] firsts;

    private final int[] limits;
    private final long[] kept;
    /** For each rank, where the rows of its threads begin. */
    private final int[] firstRows;

    Replay(Basis basis, Mode mode, long from, long to, Scratch scratch) {
        this.basis = basis;
        this.mode = mode;
        this.from = from;
        this.to = to;
        trace = basis.trace;
        calls = trace.calls();
        dependencies = basis.dependencies;
        ofCall = dependencies.ofCall();
        meetings = dependencies.meetings;
        waits = basis.waits;
        rows = new Precedences(
                Capacity.of((long) ofCall.items().size() + meetings.members(), 1, "message end"),
                trace.ranks() + meetings.count(),
                scratch);
        starts = scratch.longs();
        starts.reserve(calls.count());
        firsts = new int[trace.ranks()];
        limits = new int[trace.ranks()];
        kept = new long[trace.ranks()];
        firstRows = IntStream.range(0, trace.ranks())
                .map(rank -> ofCall.start(calls.first(trace.locations().first(rank))))
                .toArray();
    }

    /** Returns the replay's length. An undisturbed one gives the tracer the waiting that it does not have. */
    long run(Progress progress) {
        int[] ranks = basis.extent.active().toArray();
        forEach(ranks, progress.between(0, 0.3), this::prepare);
        Workers.forRanks(meetings.count(), "Replaying", progress.between(0.3, 0.4), this::gather);
        forEach(ranks, progress.between(0.4, 0.7), this::link);
        rows.solve(this::laneOf, this::firmnessOf, this::withKeptWait, progress.between(0.7, 1));
        long length = IntStream.of(ranks).mapToLong(this::lengthOf).max().orElse(0);
        if (mode == Mode.UNDISTURBED) {
            forEach(ranks, progress.between(1, 1), rank -> shortenWaits(rank, length));
        }
        return length;
    }

    private static void forEach(int[] ranks, Progress progress, IntConsumer task) {
        Workers.forRanks(ranks.length, "Replaying", progress, at -> task.accept(ranks[at]));
    }

    private long finish(int rank) {
        return Math.min(to, basis.extent.finish(rank));
    }

    /** The call that the window begins in is replayed from there. */
    private void prepare(int rank) {
        int location = trace.locations().first(rank);
        int first = calls.firstFrom(location, from);
        for (int open = calls.at(location, from); open != Calls.NONE; open = calls.parent(open)) {
            first = basis.facts.role(open).isMpi() ? Math.min(first, open) : first;
        }
        firsts[rank] = first;
        limits[rank] = Math.max(first, calls.firstFrom(location, finish(rank) + 1));
        rows.setLane(rank, ofCall.start(first), ofCall.start(limits[rank]));
        Clock clock = new Clock(first, limits[rank]);
        if (basis.extent.begin(rank) < to) {
            basis.ledger.walk(rank, from, Math.max(from, finish(rank)), clock);
        }
        clock.reach(Long.MAX_VALUE);
        kept[rank] = clock.now;
    }

    /** Counts the time that one rank keeps, and gives its calls their starts. */
    private final class Clock implements Ledger.Sink {
        private final int limit;
        private int unstarted;
        private long now;

        Clock(int first, int limit) {
            this.limit = limit;
            unstarted = first;
        }

        @Override
        public void add(Account account, int call, int next, int wait, long start, long end) {
            reach(start);
            now += wait < 0 && keeps(account, call) ? end - start : 0;
        }

        void reach(long time) {
            while (unstarted < limit && calls.start(unstarted) <= time) {
                starts.set(unstarted++, now);
            }
        }
    }

    /** No network makes a disk, a runtime or an unknown call quicker. */
    private boolean keeps(Account account, int call) {
        return switch (account) {
            case TRACER -> false;
            case MOVING_DATA -> mode == Mode.UNDISTURBED || basis.facts.role(call) == Role.FILE;
            case POLLING -> mode == Mode.UNDISTURBED;
            default -> true;
        };
    }

    private boolean isReplayed(int call, int rank) {
        return call >= firsts[rank] && call < limits[rank];
    }

    /** The row that has a rank's waiting before one of its calls. */
    private int before(int call, int rank) {
        return rows.above(ofCall.start(call), rank);
    }

    private int rowOf(int member) {
        return ofCall.items().size() + member;
    }

    private int laneOf(int row) {
        return row >= rowOf(0)
                ? trace.ranks() + meetings.of(row - rowOf(0))
                : Search.first(0, firstRows.length, rank -> firstRows[rank] > row) - 1;
    }

    private void gather(int meeting) {
        int end = meetings.end(meeting);
        rows.setLane(trace.ranks() + meeting, rowOf(meetings.first(meeting)), rowOf(end));
        for (int member = meetings.first(meeting); member < end; member++) {
            int call = meetings.call(member);
            if (isReplayed(call, meetings.rank(member))) {
                rows.follow(rowOf(member), before(call, meetings.rank(member)), starts.get(call));
            }
        }
    }

    private void link(int rank) {
        int wait = waits.firstFrom(firsts[rank]);
        for (int call = firsts[rank], row = ofCall.start(call); call < limits[rank]; call++) {
            int own = wait < waits.count() && waits.call(wait) == call ? wait++ : NO_WAIT;
            for (int end = ofCall.end(call); row < end; row++) {
                int id = ofCall.item(row);
                if (!dependencies.isPost(id) || needsPost(id, call, own)) {
                    link(row, id, call, own);
                }
            }
        }
    }

    private void link(int row, int id, int call, int wait) {
        int other = dependencies.awaitedCall(id);
        int rank = dependencies.awaitedRank(id);
        // Only clocks that disagree let a call end before what it waits for begins.
        long error = Math.max(0, Math.min(to, basis.facts.arrival(other)) - calls.end(call));
        // A loop of polls goes on after its wait, until the message is there.
        long polled =
                mode == Mode.UNDISTURBED && wait != NO_WAIT ? Math.max(0, calls.start(call) - waits.until(wait)) : 0;
        long lag = polled - error - starts.get(call);
        if (dependencies.isMeeting(id)) {
            rows.follow(row, rowOf(meetings.end(meetings.of(dependencies.member(id))) - 1), lag);
        } else if (isReplayed(other, rank)) {
            rows.follow(row, before(other, rank), starts.get(other) + lag);
        }
        if (!isReplayed(other, rank) && calls.start(other) <= to && isReason(id, wait)) {
            rows.hold(row);
        }
    }

    private boolean isReason(int id, int wait) {
        return wait != NO_WAIT && waits.reason(wait) == id;
    }

    private boolean needsPost(int id, int call, int wait) {
        if (isReason(id, wait) && (mode == Mode.UNDISTURBED || waits.nanos(wait) > BLOCKED)) {
            return true;
        }
        int message = dependencies.message(id);
        return mode == Mode.IDEAL_NETWORK
                && (trace.messages().bytes(message) > EAGER_LIMIT
                        || basis.facts.hasSynchronousSends
                                && basis.facts
                                        .standard(dependencies.sendingCall(message))
                                        .isSynchronous())
                && basis.facts.arrival(dependencies.awaitedCall(id)) <= calls.end(call);
    }

    /**
     * In a circle, a message is more likely to be matched wrongly than a meeting. A member's row never yields, since
     * all who wait for it would lose their waits.
     */
    private int firmnessOf(int row) {
        return row >= rowOf(0) ? 2 : dependencies.isMeeting(ofCall.item(row)) ? 1 : 0;
    }

    /** A wait for what is not replayed, as another thread is not, stays as long as it was. So does one in a circle. */
    private long withKeptWait(int row) {
        int call = dependencies.dependant(ofCall.item(row));
        int wait = waits.firstFrom(call);
        return isReason(ofCall.item(row), wait < waits.count() ? wait : NO_WAIT)
                ? rows.time(before(call, laneOf(row)))
                        + Math.min(to, waits.until(wait))
                        - Math.max(from, waits.from(wait) + waits.byTracer(wait))
                : 0;
    }

    private long lengthOf(int rank) {
        return kept[rank] + rows.time(before(limits[rank], rank));
    }

    private void shortenWaits(int rank, long length) {
        for (int wait = waits.firstFrom(firsts[rank]), end = waits.firstFrom(limits[rank]); wait < end; wait++) {
            int call = waits.call(wait);
            waits.shortenTo(wait, rows.time(before(call + 1, rank)) - rows.time(before(call, rank)));
        }
        if (basis.extent.isFinalised(rank)) {
            basis.ledger.atEndByTracer[rank] = Math.max(0, to - finish(rank) - (length - lengthOf(rank)));
        }
    }
}
