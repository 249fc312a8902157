package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * Runs a window again on an ideal network, where an MPI call takes only as long as it must wait for others. It waits
 * only for what did begin before it ended, on a main thread, so the replay is never slower than the run. Ideal times
 * count from the window's start.
 */
final class Replay {
    /** A larger message is sent only once its receive is posted. */
    private static final long EAGER_LIMIT = 32 << 10;

    private static final int NOBODY = -1;

    private final Trace trace;
    private final Calls calls;
    private final Clocks clocks;
    private final Dependencies dependencies;
    private final Meetings meetings;
    private final long from;
    private final long to;
    private final BitSet uselessPaths = new BitSet();

    /** For each call that has begun, its ideal start plus one. */
    private final LongColumn starts;
    /** For each call and then each meeting, the first rank that is blocked on it, plus one. */
    private final IntColumn firstBlocked;
    /** For each meeting, how many have yet to come, and the latest ideal start so far. */
    private final IntColumn absent;

    private final LongColumn latest;
    /** The members of meetings, by the calls in which they come. */
    private final Buckets arrivals;

    /**
     * For each rank: its call, the end of its calls, its place among that call's dependencies, what it is blocked on,
     * and who else is.
     */
    private final int[] cursors;

    private final int[] limits;
    private final int[] places;
    private final int[] blockedOn;
    private final int[] nextBlocked;
    /** For each rank: the real time that it has come to, the ideal one, and its useful time so far. */
    private final long[] real;

    private final long[] ideal;
    private final long[] useful;
    private final IntArrayFIFOQueue runnable = new IntArrayFIFOQueue();

    Replay(Trace trace, Clocks clocks, Dependencies dependencies, long from, long to, Scratch scratch) {
        this.trace = trace;
        this.clocks = clocks;
        this.dependencies = dependencies;
        this.from = from;
        this.to = to;
        calls = trace.calls();
        meetings = dependencies.meetings;
        Definitions definitions = trace.definitions();
        for (int path = 1; path < definitions.pathCount(); path++) {
            uselessPaths.set(
                    path, !definitions.function(definitions.functionOf(path)).isUseful());
        }
        starts = scratch.longs(calls.count());
        firstBlocked = scratch.ints(calls.count() + meetings.count());
        absent = scratch.ints(meetings.count());
        latest = scratch.longs(meetings.count());
        arrivals = Buckets.sort(meetings.members(), calls.count(), meetings::call, scratch);
        cursors = new int[trace.ranks()];
        limits = new int[trace.ranks()];
        places = new int[trace.ranks()];
        blockedOn = new int[trace.ranks()];
        nextBlocked = new int[trace.ranks()];
        real = new long[trace.ranks()];
        ideal = new long[trace.ranks()];
        useful = new long[trace.ranks()];
    }

    Efficiency run(Progress progress) {
        int[] ranks = clocks.active().toArray();
        IntStream.of(ranks).forEach(this::prepare);
        int[] firsts = cursors.clone();
        IntStream.range(0, meetings.members())
                .filter(member -> isReplayed(meetings.call(member), meetings.rank(member), firsts))
                .forEach(member -> absent.increase(meetings.of(member), 1));
        IntStream.of(ranks).forEach(runnable::enqueue);
        long turns = 0;
        for (int unfinished = 0; unfinished < ranks.length; ) {
            progress.count("Replaying", turns++, calls.count());
            if (!runnable.isEmpty()) {
                advance(runnable.dequeueInt(), firsts);
            } else if (cursors[ranks[unfinished]] == limits[ranks[unfinished]]) {
                unfinished++;
            } else {
                // The dependencies form a circle. This rank gives up the one that it is blocked on, and the others
                // there ask again.
                places[ranks[unfinished]]++;
                wake(blockedOn[ranks[unfinished]]);
            }
        }
        IntStream.of(ranks).forEach(rank -> work(rank, finish(rank)));
        int busiest = IntStream.of(ranks)
                .reduce((one, other) -> useful[other] > useful[one] ? other : one)
                .orElse(0);
        double mean =
                IntStream.of(ranks).mapToLong(rank -> useful[rank]).average().orElse(0);
        long most = ranks.length == 0 ? 0 : useful[busiest];
        long busy = IntStream.of(ranks)
                .filter(rank -> most - useful[rank] <= Efficiency.ALIKE * (most - mean))
                .count();
        return new Efficiency(from, to, LongStream.of(ideal).max().orElse(0), mean, most, busiest, (int) busy);
    }

    private long finish(int rank) {
        return Math.min(to, clocks.finish(rank));
    }

    /** The call that the window begins in is replayed from there. */
    private void prepare(int rank) {
        int location = trace.locations().first(rank);
        real[rank] = Math.max(from, Math.min(to, clocks.begin(rank)));
        ideal[rank] = clocks.begin(rank) < to ? real[rank] - from : 0;
        long own = real[rank] - clocks.offset(rank);
        cursors[rank] = calls.firstFrom(location, own);
        for (int open = calls.at(location, own); open != Calls.NONE; open = calls.parent(open)) {
            cursors[rank] = uselessPaths.get(calls.path(open)) ? Math.min(cursors[rank], open) : cursors[rank];
        }
        limits[rank] = Math.max(cursors[rank], calls.firstFrom(location, finish(rank) - clocks.offset(rank) + 1));
    }

    private boolean isReplayed(int call, int rank, int[] firsts) {
        return call >= firsts[rank] && call < limits[rank] && uselessPaths.get(calls.path(call));
    }

    private void work(int rank, long until) {
        long nanos = Math.max(0, until - real[rank]);
        useful[rank] += nanos;
        ideal[rank] += nanos;
        real[rank] += nanos;
    }

    private void advance(int rank, int[] firsts) {
        for (int call = cursors[rank]; call < limits[rank]; call = ++cursors[rank]) {
            if (uselessPaths.get(calls.path(call))) {
                if (starts.get(call) == 0) {
                    begin(call, rank);
                }
                if (!await(call, rank, firsts)) {
                    return;
                }
            }
        }
    }

    private void begin(int call, int rank) {
        work(rank, clocks.start(call, rank));
        real[rank] = Math.max(real[rank], Math.min(finish(rank), clocks.end(call, rank)));
        starts.set(call, ideal[rank] + 1);
        wake(call);
        places[rank] = dependencies.ofCall.start(call);
        for (int place = arrivals.start(call); place < arrivals.end(call); place++) {
            int meeting = meetings.of(arrivals.item(place));
            latest.set(meeting, Math.max(latest.get(meeting), ideal[rank]));
            if (absent.increase(meeting, -1) == 0) {
                wake(calls.count() + meeting);
            }
        }
    }

    /** Returns false if the rank is blocked. */
    private boolean await(int call, int rank, int[] firsts) {
        for (; places[rank] < dependencies.ofCall.end(call); places[rank]++) {
            int awaited = awaited(dependencies.ofCall.item(places[rank]), call, rank, firsts);
            if (awaited != NOBODY) {
                boolean isMeeting = awaited >= calls.count();
                if (isMeeting ? absent.get(awaited - calls.count()) > 0 : starts.get(awaited) == 0) {
                    nextBlocked[rank] = firstBlocked.get(awaited);
                    firstBlocked.set(awaited, rank + 1);
                    blockedOn[rank] = awaited;
                    return false;
                }
                ideal[rank] = Math.max(
                        ideal[rank],
                        Math.min(
                                real[rank] - from,
                                isMeeting ? latest.get(awaited - calls.count()) : starts.get(awaited) - 1));
            }
        }
        return true;
    }

    /** A call, a meeting after the calls, or {@link #NOBODY}. */
    private int awaited(int id, int call, int rank, int[] firsts) {
        int other;
        int otherRank;
        if (dependencies.isMeeting(id)) {
            int meeting = meetings.of(dependencies.member(id));
            if (meetings.form(meeting) != Meetings.Form.BROADCAST) {
                return meetings.form(meeting) == Meetings.Form.REDUCE
                                && meetings.root(meeting) != dependencies.member(id)
                        ? NOBODY
                        : calls.count() + meeting;
            }
            other = meetings.call(meetings.root(meeting));
            otherRank = meetings.rank(meetings.root(meeting));
        } else if (dependencies.isPost(id) && isEager(dependencies.message(id))) {
            return NOBODY;
        } else {
            other = dependencies.awaitedCall(id);
            otherRank = dependencies.awaitedRank(id);
        }
        return isReplayed(other, otherRank, firsts) && clocks.start(other, otherRank) <= clocks.end(call, rank)
                ? other
                : NOBODY;
    }

    private boolean isEager(int message) {
        int call = trace.actions().call(trace.messages().send(message));
        String name = call == Calls.NONE ? "" : trace.function(call).name();
        return trace.messages().bytes(message) <= EAGER_LIMIT
                && !name.equals("MPI_Ssend")
                && !name.equals("MPI_Issend");
    }

    private void wake(int awaited) {
        for (int blocked = firstBlocked.get(awaited); blocked > 0; blocked = nextBlocked[blocked - 1]) {
            runnable.enqueue(blocked - 1);
        }
        firstBlocked.set(awaited, 0);
    }
}
