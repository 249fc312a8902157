package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.commglyph.analysis.program.WaitParts;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * What each MPI call may have to wait for. A dependency is an id: the send of a message that the call receives, the
 * post of one whose send it completes, its membership of a meeting, or the send of a message that it probes for.
 */
final class Dependencies {
    /** A receive is looked for among so many calls after its probe, such as MPI_Get_count and the program's own. */
    private static final int REACH = 64;

    /** A send that ends with its receiver's return to MPI within fewer nanoseconds may do so by chance. */
    private static final long SHORTEST_STALL = 100_000;

    private final Trace trace;
    private final Messages messages;
    private final CallFacts facts;
    private final int count;
    private final int firstProbe;

    /** Each probe's call and message. */
    private final IntColumn probes;

    private final IntColumn probed;
    /** The messages whose sends wait for the receiver's return to MPI. */
    private final BitSet stalled = new BitSet();

    final Meetings meetings;
    final Buckets ofCall;
    final WaitParts parts;

    Dependencies(Trace trace, CallFacts facts, Meetings meetings, Scratch scratch) {
        this.trace = trace;
        this.facts = facts;
        this.meetings = meetings;
        messages = trace.messages();
        count = messages.count();
        parts = new WaitParts(trace, scratch);
        firstProbe = Capacity.of(2L * count + meetings.members(), 1, "message end");
        Workers.mapRanges(
                        count,
                        "",
                        Progress.NONE,
                        (first, end) -> IntStream.range(first, end)
                                .filter(this::isStalled)
                                .toArray())
                .forEach(some -> IntStream.of(some).forEach(stalled::set));
        probes = scratch.ints();
        probed = scratch.ints();
        if (trace.definitions().hasRole(role -> role == Role.PROBE || role == Role.POLL)) {
            Int2IntAVLTreeMap awaited = new Int2IntAVLTreeMap();
            IntStream.range(0, count)
                    .filter(message -> sendingCall(message) != Calls.NONE)
                    .forEach(message -> findProbes(message, awaited));
            awaited.int2IntEntrySet().forEach(each -> addProbe(each.getIntKey(), each.getIntValue()));
        }
        try (Scratch room = scratch.temporary()) {
            int all = Capacity.of((long) firstProbe + probes.size(), 1, "message end");
            IntColumn dependants = room.ints();
            dependants.reserve(all);
            // Messages lie slab after slab, so a task reads the calls of one stretch of the run.
            Workers.inRanges(all, Workers.ROWS, (first, end) -> {
                for (int id = first; id < end; id++) {
                    dependants.set(id, dependant(id));
                }
            });
            ofCall = Buckets.sort(all, trace.calls().count(), dependants::get, scratch);
        }
    }

    /**
     * Adds the probe just before the receive is posted. An earlier one may be under way when the message is sent;
     * {@code awaited} has the last such message of each.
     */
    private void findProbes(int message, Int2IntAVLTreeMap awaited) {
        Calls calls = trace.calls();
        int posting = messages.postingCall(message);
        int location =
                posting == Calls.NONE ? trace.locations().first(messages.receiver(message)) : calls.location(posting);
        if (location >= trace.locations().first(messages.receiver(message) + 1)) {
            return;
        }
        int before = posting - 1;
        while (before >= Math.max(calls.first(location), posting - REACH) && !facts.communicates(before)) {
            before--;
        }
        long sent = facts.arrival(sendingCall(message));
        if (before >= calls.first(location)
                && (facts.role(before) == Role.PROBE || facts.role(before) == Role.POLL)
                && (sent <= calls.end(before)
                        || facts.role(posting) == Role.RECEIVE && facts.role(before) == Role.PROBE)) {
            addProbe(before, message);
        }
        int during = calls.at(location, sent);
        boolean isUnrecorded = messages.evidence(message) == Messages.Evidence.INFERRED_RECEIVE;
        if (facts.role(during) == Role.PROBE && (during < posting || isUnrecorded)) {
            awaited.mergeInt(during, message, (one, other) -> facts.arrival(sendingCall(one)) >= sent ? one : other);
        }
    }

    private void addProbe(int call, int message) {
        probes.add(call);
        probed.add(message);
    }

    private int dependant(int id) {
        if (isMeeting(id)) {
            return meetings.completingCall(member(id));
        }
        int receive = messages.receive(message(id));
        int call = id >= firstProbe
                ? probes.get(id - firstProbe)
                : receive == Actions.NONE
                        ? Calls.NONE
                        : isPost(id)
                                ? messages.completingCall(message(id))
                                : trace.actions().call(receive);
        return facts.role(call).isMpi() && facts.role(awaitedCall(id)).isMpi() ? call : Calls.NONE;
    }

    boolean isMeeting(int id) {
        return id >= 2 * count && id < firstProbe;
    }

    int member(int id) {
        return id - 2 * count;
    }

    boolean isPost(int id) {
        return id >= count && id < 2 * count;
    }

    /** Of a dependency that is no meeting's. */
    int message(int id) {
        return id >= firstProbe ? probed.get(id - firstProbe) : isPost(id) ? id - count : id;
    }

    int sendingCall(int message) {
        return messages.send(message) == Actions.NONE
                ? Calls.NONE
                : trace.actions().call(messages.send(message));
    }

    /** Of a meeting, the last to come. */
    int awaitedCall(int id) {
        return isMeeting(id)
                ? meetings.call(meetings.last(meetings.of(member(id))))
                : !isPost(id)
                        ? sendingCall(message(id))
                        : awaitsProgress(id) ? receivingCall(message(id)) : messages.postingCall(message(id));
    }

    private int receivingCall(int message) {
        return trace.actions().call(messages.receive(message));
    }

    boolean awaitsProgress(int id) {
        return isPost(id) && stalled.get(message(id));
    }

    /**
     * Whether a send is held up although its receive is posted, as in a library that works only within its calls: the
     * receiver stays outside MPI, and the send ends as soon as that comes back.
     */
    private boolean isStalled(int message) {
        int sending = messages.completingCall(message);
        Calls calls = facts.calls;
        if (sending == Calls.NONE
                || calls.end(sending) - calls.start(sending) < SHORTEST_STALL
                || messages.receive(message) == Actions.NONE) {
            return false;
        }
        int posting = messages.postingCall(message);
        int receiving = receivingCall(message);
        if (posting == Calls.NONE || receiving <= posting) {
            return false;
        }
        long since = Math.max(calls.start(sending), calls.end(posting));
        long back = calls.start(receiving);
        long rest = calls.end(sending) - back;
        if (rest < 0 || back - since < Math.max(SHORTEST_STALL, Threshold.VASTLY * rest)) {
            return false;
        }
        int before = receiving - 1;
        while (before > posting && before > receiving - REACH && !facts.communicates(before)) {
            before--;
        }
        return !facts.communicates(before) || calls.end(before) - since <= (back - since) / Threshold.VASTLY;
    }

    int awaitedRank(int id) {
        return isMeeting(id)
                ? meetings.rank(meetings.last(meetings.of(member(id))))
                : isPost(id) ? messages.receiver(message(id)) : messages.sender(message(id));
    }

    /** Whether it is known whom a call waits for, if anybody. */
    boolean explain(int call) {
        return ofCall.size(parts.wholeOf(call)) > 0 || meetings.explained.get(parts.wholeOf(call));
    }
}
