package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Role;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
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
    private final Scratch scratch;

    /** Each probe's call and message. */
    private final IntColumn probes;

    private final IntColumn probed;
    /** The messages whose sends wait for the receiver's return to MPI. */
    private final BitSet stalled;

    final Meetings meetings;

    private Optional<Buckets> ofCall = Optional.empty();

    /** Of a slab, or of a whole run. New ones have only their messages'. */
    Dependencies(Trace trace, CallFacts facts, Kept kept) {
        this.trace = trace;
        this.facts = facts;
        scratch = kept.scratch();
        messages = trace.messages();
        count = messages.count();
        meetings = new Meetings(facts, kept.within("meetings"));
        probes = kept.ints("probes");
        probed = kept.ints("probed");
        stalled = kept.bits("stalled");
    }

    /** Finds a slab's probes, and its sends that stall. */
    void find() {
        Workers.mapRanges(
                        count,
                        "",
                        Progress.NONE,
                        (first, end) -> IntStream.range(first, end)
                                .filter(this::isStalled)
                                .toArray())
                .forEach(some -> IntStream.of(some).forEach(stalled::set));
        if (trace.definitions().hasRole(role -> role == Role.PROBE || role == Role.POLL)) {
            Int2IntAVLTreeMap awaited = new Int2IntAVLTreeMap();
            IntStream.range(0, count)
                    .filter(message -> sendingCall(message) != Calls.NONE)
                    .forEach(message -> findProbes(message, awaited));
            awaited.int2IntEntrySet().forEach(each -> addProbe(each.getIntKey(), each.getIntValue()));
        }
    }

    /** Appends a slab's, and returns what their ids have become. See {@link SlabWaits#addTo}. */
    IntUnaryOperator addAll(Dependencies slab, int firstMessage, IntUnaryOperator occurrences) {
        int firstMember = meetings.members();
        int firstProbe = probes.size();
        meetings.addAll(slab.meetings, occurrences);
        probes.addAll(slab.probes);
        probed.addAll(slab.probed, message -> firstMessage + message);
        slab.stalled.stream().forEach(message -> stalled.set(firstMessage + message));

        return id -> id < 2 * slab.count
                ? (slab.isPost(id) ? count : 0) + firstMessage + slab.message(id)
                : id + 2 * (count - slab.count + (slab.isMeeting(id) ? firstMember : firstProbe));
    }

    /** All ids are below this. After the sends and the posts, those of members and of probes alternate. */
    int ids() {
        return Capacity.of((long) count + Math.max(meetings.members(), probes.size()), 2, "message end");
    }

    /** Whether some call depends on another. */
    boolean exist() {
        return facts.hasMpi && IntStream.range(0, ids()).anyMatch(id -> dependant(id) != Calls.NONE);
    }

    /** Those of each call. They are sorted when they are first asked for. */
    synchronized Buckets ofCall() {
        if (ofCall.isEmpty()) {
            try (Scratch room = scratch.temporary()) {
                IntColumn dependants = room.ints();
                dependants.reserve(ids());
                // Messages lie slab after slab, so a task reads the calls of one stretch of the run.
                Workers.inRanges(ids(), Workers.ROWS, (first, end) -> {
                    for (int id = first; id < end; id++) {
                        dependants.set(id, dependant(id));
                    }
                });
                ofCall = Optional.of(Buckets.sortOnAllCores(ids(), trace.calls().count(), dependants::get, scratch));
            }
        }
        return ofCall.orElseThrow();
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

    /** The call that has it, or {@link Calls#NONE}. */
    int dependant(int id) {
        if (id >= 2 * count && member(id) >= (isMeeting(id) ? meetings.members() : probes.size())) {
            return Calls.NONE;
        }
        if (isMeeting(id)) {
            return meetings.completingCall(member(id));
        }
        int receive = messages.receive(message(id));
        int call = id >= 2 * count
                ? probes.get(member(id))
                : receive == Actions.NONE
                        ? Calls.NONE
                        : isPost(id)
                                ? messages.completingCall(message(id))
                                : trace.actions().call(receive);
        return facts.role(call).isMpi() && facts.role(awaitedCall(id)).isMpi() ? call : Calls.NONE;
    }

    boolean isMeeting(int id) {
        return id >= 2 * count && id % 2 == 0;
    }

    /** Its place among the members, or the probes. */
    int member(int id) {
        return id / 2 - count;
    }

    boolean isPost(int id) {
        return id >= count && id < 2 * count;
    }

    /** Of a dependency that is no meeting's. */
    int message(int id) {
        return id >= 2 * count ? probed.get(member(id)) : isPost(id) ? id - count : id;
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
}
