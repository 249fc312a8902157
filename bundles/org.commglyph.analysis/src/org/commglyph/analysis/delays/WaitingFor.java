package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.program.Extent;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Declared;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Messages;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;

/** Whom the ranks wait for that are blocked when the trace ends. */
final class WaitingFor {

    /**
     * Ranks that wait together share one of these.
     *
     * @param ranks ascending; none if the trace does not tell, or if all have come
     * @param isInferred whether they are only those that such a call has received from before
     * @param cannotEnd whether the call cannot return unless one of them does something that it has not done
     */
    record Awaited(List<Integer> ranks, boolean isCollective, boolean isInferred, boolean cannotEnd, String which) {
        Awaited(List<Integer> ranks, boolean isCollective, boolean isInferred, boolean cannotEnd) {
            this(ranks, isCollective, isInferred, cannotEnd, "");
        }
    }

    /** A collective's function, and its communicator or {@link Definitions#UNKNOWN_COMMUNICATOR}. */
    private record Key(String function, int communicator) {}

    /** Up to so many collectives from one place may take turns. */
    private static final int LONGEST_ROUND = 16;

    private final Trace trace;
    private final Actions actions;
    private final Messages messages;
    private final CallFacts facts;
    private final int[] blockedIn;

    /** For each blocked rank, those whose messages it has not received, and those that have not received its. */
    private final Map<Integer, SortedSet<Integer>> senders = new HashMap<>();

    private final Map<Integer, SortedSet<Integer>> receivers = new HashMap<>();
    private final Map<Integer, Awaited> found = new TreeMap<>();

    WaitingFor(Trace trace, Extent extent, CallFacts facts, int[] blockedIn) {
        this.trace = trace;
        this.facts = facts;
        this.blockedIn = blockedIn;
        actions = trace.actions();
        messages = trace.messages();
        for (int message = 0; message < messages.count(); message++) {
            if (messages.evidence(message) == Messages.Evidence.UNRECEIVED || isPending(message)) {
                senders.computeIfAbsent(messages.receiver(message), any -> new TreeSet<>())
                        .add(messages.sender(message));
            }
            if (messages.evidence(message) == Messages.Evidence.UNRECEIVED) {
                receivers
                        .computeIfAbsent(messages.sender(message), any -> new TreeSet<>())
                        .add(messages.receiver(message));
            }
        }
        Map<String, List<Integer>> byFunction = new TreeMap<>();
        for (int rank = 0; rank < blockedIn.length; rank++) {
            int call = blockedIn[rank];
            if (call != Calls.NONE && facts.standard(call).flow() != MpiCall.Flow.NONE) {
                byFunction
                        .computeIfAbsent(trace.function(call).name(), any -> new ArrayList<>())
                        .add(rank);
            } else if (call != Calls.NONE) {
                found.put(rank, ofMessages(rank, call));
            }
        }
        Map<Key, List<Integer>> groups = new LinkedHashMap<>();
        byFunction.forEach((function, ranks) -> {
            boolean areNamed =
                    ranks.stream().noneMatch(rank -> communicatorOf(rank) == Definitions.UNKNOWN_COMMUNICATOR);
            ranks.forEach(rank -> groups.computeIfAbsent(
                            new Key(function, areNamed ? communicatorOf(rank) : Definitions.UNKNOWN_COMMUNICATOR),
                            any -> new ArrayList<>())
                    .add(rank));
        });
        Map<Key, Int2IntOpenHashMap> turns = countTurns(groups.keySet());
        groups.forEach((key, ranks) -> {
            Awaited absent = ofCollective(key, ranks, turns.getOrDefault(key, new Int2IntOpenHashMap()), extent);
            ranks.forEach(rank -> found.put(rank, absent));
        });
    }

    /** The same, as a trace declares it. */
    static Map<Integer, Awaited> declaredIn(Declared.Standstill standstill, int[] blockedIn) {
        Map<Integer, Awaited> all = new TreeMap<>();
        for (Declared.Stuck stuck : standstill.stuck()) {
            Awaited awaited = new Awaited(stuck.waitingFor(), stuck.isCollective(), false, true, stuck.which());
            stuck.ranks().stream()
                    .filter(rank -> blockedIn[rank] != Calls.NONE)
                    .forEach(rank -> all.put(rank, awaited));
        }
        return all;
    }

    /** By the blocked ranks, ascending. */
    Map<Integer, Awaited> all() {
        return found;
    }

    /** Whether it is inferred to go to a post that nothing has completed. */
    private boolean isPending(int message) {
        return messages.receive(message) == Actions.NONE && !trace.habits().contains(Habit.SIMULATES);
    }

    private Awaited ofMessages(int rank, int call) {
        Role role = facts.role(call);
        SortedSet<Integer> pending = senders.getOrDefault(rank, new TreeSet<>());
        SortedSet<Integer> sure = new TreeSet<>();
        if (role == Role.SEND || role == Role.SENDRECV) {
            actions.messagesOf(actions.ofCall(call))
                    .filter(message -> messages.receive(message) == Actions.NONE)
                    .forEach(message -> sure.add(messages.receiver(message)));
        }
        if (role == Role.SEND) {
            boolean cannotEnd =
                    !sure.isEmpty() && !facts.role(blockedIn[sure.first()]).receives();
            return new Awaited(List.copyOf(sure), false, false, cannotEnd);
        }
        SortedSet<Integer> likely = nextSenders(rank, call);
        if (role.waits()) {
            likely.removeAll(pending);
        }
        if (likely.isEmpty()) {
            likely.addAll(role.waits() ? receivers.getOrDefault(rank, sure) : pending.isEmpty() ? sure : pending);
        }
        return new Awaited(
                List.copyOf(likely), false, true, !role.waits() && role != Role.OTHER_MPI && pending.isEmpty());
    }

    /**
     * No tracer records whom a receive expects. This takes those that followed when the senders were last as they have
     * just been.
     */
    private SortedSet<Integer> nextSenders(int rank, int blocked) {
        boolean isProbe = facts.role(blocked) == Role.PROBE || facts.role(blocked) == Role.POLL;
        SortedSet<Integer> latest = new TreeSet<>();
        SortedSet<Integer> following = new TreeSet<>();
        SortedSet<Integer> own = new TreeSet<>();
        int call = Calls.NONE;
        for (int action = actions.first(rank + 1) - 1; action >= actions.first(rank) - 1; action--) {
            boolean isOver = action < actions.first(rank);
            if (!isOver
                    && (actions.kind(action) != Program.Kind.RECEIVE
                            || !isProbe && actions.path(action) != trace.calls().path(blocked))) {
                continue;
            }
            if (!own.isEmpty() && (isOver || actions.call(action) != call)) {
                if (own.equals(latest)) {
                    return following;
                }
                latest = latest.isEmpty() ? own : latest;
                following = own;
                own = new TreeSet<>();
            }
            if (!isOver) {
                call = actions.call(action);
                own.add(messages.sender(actions.message(action)));
            }
        }
        return following;
    }

    /** That of the call itself. Else a place's communicators are taken to come in the same order as last time. */
    private int communicatorOf(int rank) {
        int[] latestFirst = IntStream.iterate(
                        actions.first(rank + 1) - 1, action -> action >= actions.first(rank), action -> action - 1)
                .filter(action -> actions.kind(action) == Program.Kind.COLLECTIVE
                        && actions.path(action) == trace.calls().path(blockedIn[rank])
                        && actions.communicator(action) != Definitions.UNKNOWN_COMMUNICATOR)
                .limit(LONGEST_ROUND)
                .toArray();
        if (latestFirst.length == 0) {
            return Definitions.UNKNOWN_COMMUNICATOR;
        }
        int before = IntStream.range(1, actions.call(latestFirst[0]) == blockedIn[rank] ? 1 : latestFirst.length)
                .filter(at -> actions.communicator(latestFirst[at]) == actions.communicator(latestFirst[0]))
                .findFirst()
                .orElse(1);
        return actions.communicator(latestFirst[before - 1]);
    }

    /** For each key and each rank that is known to use its communicator, how many such calls it has completed. */
    private Map<Key, Int2IntOpenHashMap> countTurns(Set<Key> keys) {
        Map<Integer, List<Key>> byCommunicator = keys.stream().collect(Collectors.groupingBy(Key::communicator));
        Map<Key, Int2IntOpenHashMap> turns = new HashMap<>();
        for (int rank = 0; rank < blockedIn.length && !keys.isEmpty(); rank++) {
            for (int action = actions.first(rank); action < actions.first(rank + 1); action++) {
                if (actions.kind(action) == Program.Kind.COLLECTIVE) {
                    int call = actions.call(action);
                    for (int id : actions.communicator(action) == Definitions.UNKNOWN_COMMUNICATOR
                            ? new int[] {Definitions.UNKNOWN_COMMUNICATOR}
                            : new int[] {Definitions.UNKNOWN_COMMUNICATOR, actions.communicator(action)}) {
                        for (Key key : byCommunicator.getOrDefault(id, List.of())) {
                            boolean counts = call != blockedIn[rank]
                                    && trace.function(call).name().equals(key.function);
                            turns.computeIfAbsent(key, any -> new Int2IntOpenHashMap())
                                    .addTo(rank, counts ? 1 : 0);
                        }
                    }
                }
            }
        }
        return turns;
    }

    /** A member is absent unless it is in the call too, or has been through it, as it may be through a reduction. */
    private Awaited ofCollective(Key key, List<Integer> present, Int2IntOpenHashMap turns, Extent extent) {
        int size = trace.definitions().communicator(key.communicator).size();
        int turn = present.stream()
                .mapToInt(rank -> turns.get(rank.intValue()))
                .max()
                .orElse(0);
        Set<Integer> there = new HashSet<>(present);
        List<Integer> absent = (size > 0 && size < trace.ranks()
                        ? turns.keySet().intStream().sorted()
                        : extent.active())
                .filter(rank -> !there.contains(rank) && turns.get(rank) <= turn)
                .boxed()
                .toList();
        return new Awaited(
                absent,
                true,
                false,
                !absent.isEmpty() && facts.standard(blockedIn[present.get(0)]).needsAll());
    }
}
