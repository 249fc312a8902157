package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * Runs a window of the main threads again, with some of their time left out. A rank then waits only as long as it must
 * for others. Replayed times count from the window's start.
 */
final class Replay {
    /** A larger message is sent only once its receive is posted. */
    private static final long EAGER_LIMIT = 32 << 10;

    /** So is a smaller one whose send is seen to wait for more than so many nanoseconds. */
    private static final long BLOCKED = 100_000;

    private static final int NOBODY = -1;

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
    private final Buckets ofCall;
    private final Meetings meetings;
    private final Waits waits;
    private final Mode mode;
    private final long from;
    private final long to;

    /** For each call its replayed start; until it has begun, without its rank's waiting so far. */
    private final LongColumn starts;

    private final BitSet begun = new BitSet();

    /** For each call and then each meeting, the first rank that is blocked on it, plus one. */
    private final IntColumn firstBlocked;

    /** For each meeting, how many have yet to come, and the latest replayed start so far. */
    private final IntColumn absent;

    private final LongColumn latest;

    /** The members of meetings, by the calls in which they come. */
    private final Buckets arrivals;

    /**
     * For each rank: its first call, its call, the end of its calls, its place among that call's dependencies, its next
     * wait, what it is blocked on, and who else is.
     */
    private final int[] firsts;

    private final int[] cursors;
    private final int[] limits;
    private final int[] places;
    private final int[] rows;
    private final int[] blockedOn;
    private final int[] nextBlocked;

    /** For each rank: all its time that is kept, its waiting so far, and that in its call. */
    private final long[] kept;

    private final long[] waited;
    private final long[] waiting;

    private final IntArrayFIFOQueue runnable = new IntArrayFIFOQueue();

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
        starts = scratch.longs(calls.count());
        firstBlocked = scratch.ints(calls.count() + meetings.count());
        absent = scratch.ints(meetings.count());
        latest = scratch.longs(meetings.count());
        arrivals = Buckets.sort(meetings.members(), calls.count(), meetings::call, scratch);
        firsts = new int[trace.ranks()];
        cursors = new int[trace.ranks()];
        limits = new int[trace.ranks()];
        places = new int[trace.ranks()];
        rows = new int[trace.ranks()];
        blockedOn = new int[trace.ranks()];
        nextBlocked = new int[trace.ranks()];
        kept = new long[trace.ranks()];
        waited = new long[trace.ranks()];
        waiting = new long[trace.ranks()];
    }

    /** Returns the replay's length. An undisturbed one gives the tracer the waiting that it does not have. */
    long run(Progress progress) {
        int[] ranks = basis.extent.active().toArray();
        IntStream.of(ranks).forEach(this::prepare);
        IntStream.range(0, meetings.members())
                .filter(member -> isReplayed(meetings.call(member), meetings.rank(member)))
                .forEach(member -> absent.increase(meetings.of(member), 1));
        IntStream.of(ranks).forEach(runnable::enqueue);
        long turns = 0;
        for (int unfinished = 0; unfinished < ranks.length; ) {
            progress.count("Replaying", turns++, calls.count());
            int rank = ranks[unfinished];
            if (!runnable.isEmpty()) {
                advance(runnable.dequeueInt());
            } else if (cursors[rank] == limits[rank]) {
                unfinished++;
            } else {
                // The dependencies form a circle. This rank gives up the one that it is blocked on, and the others
                // there ask again.
                keepWait(rank, ofCall.item(places[rank]++));
                wake(blockedOn[rank]);
            }
        }
        long length = IntStream.of(ranks)
                .mapToLong(rank -> kept[rank] + waited[rank])
                .max()
                .orElse(0);
        if (mode == Mode.UNDISTURBED) {
            IntStream.of(ranks)
                    .filter(basis.extent::isFinalised)
                    .forEach(rank -> basis.ledger.atEndByTracer[rank] =
                            Math.max(0, to - finish(rank) - (length - kept[rank] - waited[rank])));
        }
        return length;
    }

    private long finish(int rank) {
        return Math.min(to, basis.extent.finish(rank));
    }

    /** The call that the window begins in is replayed from there. */
    private void prepare(int rank) {
        int location = trace.locations().first(rank);
        firsts[rank] = calls.firstFrom(location, from);
        for (int open = calls.at(location, from); open != Calls.NONE; open = calls.parent(open)) {
            firsts[rank] = basis.facts.role(open).isMpi() ? Math.min(firsts[rank], open) : firsts[rank];
        }
        limits[rank] = Math.max(firsts[rank], calls.firstFrom(location, finish(rank) + 1));
        cursors[rank] = firsts[rank];
        if (basis.extent.begin(rank) < to) {
            basis.ledger.walk(rank, from, Math.max(from, finish(rank)), (account, call, next, wait, start, end) -> {
                reach(rank, start);
                kept[rank] += wait < 0 && keeps(account, call) ? end - start : 0;
            });
        }
        reach(rank, Long.MAX_VALUE);
        cursors[rank] = firsts[rank];
        rows[rank] = waits.firstFrom(firsts[rank]);
    }

    private void reach(int rank, long time) {
        while (cursors[rank] < limits[rank] && calls.start(cursors[rank]) <= time) {
            starts.set(cursors[rank]++, kept[rank]);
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

    private void advance(int rank) {
        for (int call = cursors[rank]; call < limits[rank]; call = ++cursors[rank]) {
            if (!begun.get(call)) {
                begin(call, rank);
            }
            if (!await(call, rank)) {
                return;
            }
            if (hasWait(rank)) {
                if (mode == Mode.UNDISTURBED) {
                    waits.shortenTo(rows[rank], waiting[rank]);
                }
                rows[rank]++;
            }
            waited[rank] += waiting[rank];
            waiting[rank] = 0;
        }
    }

    /** Whether the rank's call really waited. */
    private boolean hasWait(int rank) {
        return rows[rank] < waits.count() && waits.call(rows[rank]) == cursors[rank];
    }

    private void begin(int call, int rank) {
        begun.set(call);
        starts.set(call, starts.get(call) + waited[rank]);
        wake(call);
        places[rank] = ofCall.start(call);
        for (int place = arrivals.start(call); place < arrivals.end(call); place++) {
            int meeting = meetings.of(arrivals.item(place));
            latest.set(meeting, Math.max(latest.get(meeting), starts.get(call)));
            if (absent.increase(meeting, -1) == 0) {
                wake(calls.count() + meeting);
            }
        }
    }

    /** Returns false if the rank is blocked. */
    private boolean await(int call, int rank) {
        for (; places[rank] < ofCall.end(call); places[rank]++) {
            int id = ofCall.item(places[rank]);
            int awaited = awaited(id, call, rank);
            if (awaited == NOBODY) {
                continue;
            }
            boolean isMeeting = awaited >= calls.count();
            if (isMeeting ? absent.get(awaited - calls.count()) > 0 : !begun.get(awaited)) {
                nextBlocked[rank] = firstBlocked.get(awaited);
                firstBlocked.set(awaited, rank + 1);
                blockedOn[rank] = awaited;
                return false;
            }
            // Only clocks that disagree let a call end before what it waits for begins.
            long error = Math.max(0, Math.min(to, basis.facts.arrival(dependencies.awaitedCall(id))) - calls.end(call));
            // A loop of polls goes on after its wait, until the message is there.
            long polled = mode == Mode.UNDISTURBED && hasWait(rank)
                    ? Math.max(0, calls.start(call) - waits.until(rows[rank]))
                    : 0;
            long arrival = isMeeting ? latest.get(awaited - calls.count()) : starts.get(awaited);
            waiting[rank] = Math.max(waiting[rank], arrival - error - (starts.get(call) - polled));
        }
        return true;
    }

    /** A call, a meeting after the calls, or {@link #NOBODY}. */
    private int awaited(int id, int call, int rank) {
        int other = dependencies.awaitedCall(id);
        if (dependencies.isPost(id) && !needsPost(id, call, rank)) {
            return NOBODY;
        }
        boolean isReplayed = isReplayed(other, dependencies.awaitedRank(id));
        if (!isReplayed && calls.start(other) <= to) {
            keepWait(rank, id);
        }
        return dependencies.isMeeting(id)
                ? calls.count() + meetings.of(dependencies.member(id))
                : isReplayed ? other : NOBODY;
    }

    /** A wait for what is not replayed, as another thread is not, stays as long as it was. */
    private void keepWait(int rank, int id) {
        if (hasWait(rank) && waits.reason(rows[rank]) == id) {
            waiting[rank] = Math.max(
                    waiting[rank],
                    Math.min(to, waits.until(rows[rank]))
                            - Math.max(from, waits.from(rows[rank]) + waits.byTracer(rows[rank])));
        }
    }

    private boolean needsPost(int id, int call, int rank) {
        if (hasWait(rank)
                && waits.reason(rows[rank]) == id
                && (mode == Mode.UNDISTURBED || waits.nanos(rows[rank]) > BLOCKED)) {
            return true;
        }
        int message = dependencies.message(id);
        return mode == Mode.IDEAL_NETWORK
                && basis.facts.arrival(dependencies.awaitedCall(id)) <= calls.end(call)
                && (trace.messages().bytes(message) > EAGER_LIMIT
                        || basis.facts
                                .standard(dependencies.sendingCall(message))
                                .isSynchronous());
    }

    private void wake(int awaited) {
        for (int blocked = firstBlocked.get(awaited); blocked > 0; blocked = nextBlocked[blocked - 1]) {
            runnable.enqueue(blocked - 1);
        }
        firstBlocked.set(awaited, 0);
    }
}
