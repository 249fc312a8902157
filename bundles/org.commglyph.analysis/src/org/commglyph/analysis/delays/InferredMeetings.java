package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Meetings.Member;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Interned;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/**
 * Adds the meetings of calls that wait for other ranks, but have no record of which: those that make communicators,
 * collective I/O, one-sided synchronisation, and requests for which a tracer writes only the calls. Such a call is
 * taken to wait for the last of its kind that begins before it ends.
 */
final class InferredMeetings {
    /** The calls that let each of these go on. */
    private static final Map<String, String> RELEASES = Map.of(
            "win_start", "win_post",
            "win_complete", "win_post",
            "win_wait", "win_complete",
            "win_lock", "win_unlock",
            "win_lock_all", "win_unlock");

    /** More requests than this without a wait are not followed, since each call looks at all. */
    private static final int MOST_OPEN = 128;

    private final Trace trace;
    private final Calls calls;
    private final CallFacts facts;
    private final IntConsumer explain;
    private final Gathering gathering;

    /** Each call's operation, rank, and the calls in which it comes and waits. */
    private final Interned<String> operations = new Interned<>();

    private final IntColumn operationIds;
    private final IntColumn ranks;
    private final IntColumn coming;
    private final IntColumn completing;

    private InferredMeetings(Trace trace, CallFacts facts, Meetings meetings, IntConsumer explain, Scratch scratch) {
        this.trace = trace;
        this.facts = facts;
        this.explain = explain;
        calls = trace.calls();
        gathering = new Gathering(meetings, facts, Meetings.NO_OCCURRENCE, true);
        operationIds = scratch.ints();
        ranks = scratch.ints();
        coming = scratch.ints();
        completing = scratch.ints();
    }

    static void addTo(Meetings meetings, IntConsumer explain, Trace trace, CallFacts facts) {
        try (Scratch temporary = trace.newScratch()) {
            new InferredMeetings(trace, facts, meetings, explain, temporary).find(temporary);
        }
    }

    private void find(Scratch scratch) {
        BitSet paths = new BitSet();
        Definitions definitions = trace.definitions();
        for (int path = 0; path < definitions.pathCount(); path++) {
            paths.set(
                    path,
                    definitions.roleOf(path).isMpi()
                            && mayMeet(definitions
                                    .function(definitions.functionOf(path))
                                    .inMpi()));
        }
        if (!paths.isEmpty()) {
            BitSet recorded = new BitSet();
            Actions actions = trace.actions();
            IntStream.range(0, actions.count())
                    .filter(action -> actions.kind(action) != Program.Kind.WAIT && actions.call(action) != Calls.NONE)
                    .forEach(action -> recorded.set(actions.call(action)));
            IntStream.range(0, trace.locations().count()).forEach(location -> survey(location, paths, recorded));
            Buckets all = Buckets.sort(ranks.size(), operations.values().size(), operationIds::get, scratch);
            List.copyOf(operations.values()).forEach(operation -> gather(operation, all));
        }
    }

    /** An MPI_Isend with no record is one to MPI_PROC_NULL. */
    private static boolean mayMeet(MpiCall call) {
        return switch (call.role()) {
            case BOOKKEEPING, FILE -> call.flow() != MpiCall.Flow.NONE || RELEASES.containsValue(call.operation());
            case ISEND -> call.operation().startsWith("isendrecv");
            case EPOCH, START, SENDRECV -> true;
            default -> false;
        };
    }

    /** A request completes in the next wait or the last test in a row. A partitioned one comes with its last part. */
    private void survey(int location, BitSet paths, BitSet recorded) {
        int rank = trace.locations().rank(location);
        IntArrayList open = new IntArrayList();
        boolean isTested = false;
        for (int call = calls.first(location), end = calls.first(location + 1); call < end; call++) {
            if (!open.isEmpty() && facts.communicates(call)) {
                Role role = facts.role(call);
                if (isTested && !role.polls() && !role.waits()) {
                    open.clear();
                }
                for (int at = 0; at < open.size(); at++) {
                    if (role.waits()) {
                        completing.set(open.getInt(at), call);
                    } else if (facts.standard(call).operation().startsWith("pready")) {
                        coming.set(open.getInt(at), call);
                    }
                }
                isTested = role.polls() && !open.isEmpty();
                if (role.waits() && !role.polls()) {
                    open.clear();
                }
            }
            if (paths.get(calls.path(call)) && !recorded.get(call)) {
                MpiCall standard = facts.standard(call);
                operationIds.add(operations.idOf(standard.role() == Role.START ? "start" : standard.operation()));
                ranks.add(rank);
                coming.add(call);
                int row = completing.add(call);
                if (standard.begins() && open.size() < MOST_OPEN) {
                    open.add(row);
                }
                if (standard.role() == Role.EPOCH) {
                    awaitTarget(call, location, rank);
                }
            }
        }
    }

    private List<Member> membersOf(String operation, Buckets all) {
        int id = operations.values().indexOf(operation);
        return id < 0
                ? List.of()
                : IntStream.of(all.toArray(id))
                        .mapToObj(row -> new Member(ranks.get(row), coming.get(row), completing.get(row)))
                        .toList();
    }

    private void gather(String operation, Buckets all) {
        List<Member> members = membersOf(operation, all);
        MpiCall standard = facts.standard(members.get(0).call());
        if (standard.role() == Role.EPOCH || RELEASES.containsValue(operation)) {
            List<Member> releases = membersOf(RELEASES.getOrDefault(operation, ""), all);
            if (!releases.isEmpty() && !operation.startsWith("win_lock")) {
                members.forEach(member -> explain.accept(member.completing()));
            }
            gathering.waitForLastToCome(WaitKind.WAIT_AT_WINDOW, members, releases);
            return;
        }
        WaitKind kind = standard.flow() == MpiCall.Flow.NONE ? WaitKind.LATE_SENDER : WaitKind.WAIT_AT_BARRIER;
        int callers = (int) members.stream().mapToInt(Member::rank).distinct().count();
        // Where all call it equally often, the k-th calls belong together.
        int turns = members.size() % callers == 0 && isEven(members, members.size() / callers)
                ? members.size() / callers
                : 1;
        for (int turn = 0; turn < turns && callers > 1; turn++) {
            List<Member> together = IntStream.iterate(turn, at -> at < members.size(), at -> at + turns)
                    .mapToObj(members::get)
                    .toList();
            gathering.waitForLastToCome(kind, together, together);
            together.forEach(member -> explain.accept(member.completing()));
        }
    }

    private static boolean isEven(List<Member> members, int each) {
        return IntStream.range(0, members.size())
                .allMatch(at ->
                        members.get(at).rank() == members.get(at - at % each).rank());
    }

    /** Without a thread for progress, a transfer is over only once its target has come into MPI. */
    private void awaitTarget(int call, int location, int rank) {
        int target = targetBefore(location, calls.end(call));
        String operation = facts.standard(call).operation();
        if (target < 0 || !operation.startsWith("win_unlock") && !operation.startsWith("win_flush")) {
            return;
        }
        explain.accept(call);
        int main = trace.locations().first(target);
        if (target != rank && facts.inMpi(calls.at(main, calls.start(call))) == Calls.NONE) {
            IntStream.range(calls.firstFrom(main, calls.start(call)), calls.firstFrom(main, calls.end(call) + 1))
                    .filter(facts::communicates)
                    .findFirst()
                    .ifPresent(progress -> gathering.allWait(
                            WaitKind.WAIT_AT_WINDOW,
                            List.of(new Member(rank, Calls.NONE, call), new Member(target, progress, Calls.NONE))));
        }
    }

    /** That of a thread's last one-sided transfer up to a time; negative if there is none. */
    private int targetBefore(int location, long time) {
        Samples samples = trace.samples();
        return IntStream.range(0, samples.allSeries().size())
                .filter(series -> samples.allSeries().get(series).kind() == Series.Kind.TRANSFER)
                .map(series -> samples.firstAfter(location, series, time) - 1)
                .filter(sample -> sample >= samples.first(location)
                        && samples.series(sample).kind() == Series.Kind.TRANSFER
                        && samples.time(sample) <= time)
                .reduce((one, other) -> samples.time(other) > samples.time(one) ? other : one)
                .stream()
                .map(samples::peer)
                .filter(peer -> peer < trace.ranks())
                .findFirst()
                .orElse(-1);
    }
}
