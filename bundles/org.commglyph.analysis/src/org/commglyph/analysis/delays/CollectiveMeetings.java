package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Meetings.Member;
import org.commglyph.order.steps.Collectives;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.Trace;

/** Adds the meetings of a slab's collectives, each on one communicator. */
final class CollectiveMeetings {
    private final Trace trace;
    private final Actions actions;
    private final CallFacts facts;
    private final Meetings meetings;
    private final IntConsumer explain;

    /** The communicators of which a rank has missed calls while its recording was off. Only times say who meets. */
    private final Set<Integer> outOfStep = new HashSet<>();

    /** {@code explain} takes the calls of which it is known whom they wait for, if anybody. */
    CollectiveMeetings(Trace slab, CallFacts facts, Meetings meetings, IntConsumer explain) {
        trace = slab;
        actions = trace.actions();
        this.facts = facts;
        this.meetings = meetings;
        this.explain = explain;
    }

    void addAll(Collectives acts) {
        if (IntStream.range(0, trace.definitions().functionCount())
                .mapToObj(trace.definitions()::function)
                .anyMatch(Function.SWITCHED_OFF::equals)) {
            forEach(acts, (act, callers) -> {
                if (callers.size()
                        < trace.definitions()
                                .communicator(communicatorOf(callers))
                                .size()) {
                    outOfStep.add(communicatorOf(callers));
                }
            });
        }
        Map<List<Object>, List<Caller>> byTime = new LinkedHashMap<>();
        forEach(acts, (act, callers) -> {
            if (outOfStep.contains(communicatorOf(callers))) {
                byTime.computeIfAbsent(
                                List.of(
                                        communicatorOf(callers),
                                        facts.standard(callers.get(0).member.call())
                                                .operation()),
                                any -> new ArrayList<>())
                        .addAll(callers);
            } else {
                add(act, callers);
            }
        });
        byTime.values().forEach(callers -> add(Meetings.NO_OCCURRENCE, callers));
    }

    private int communicatorOf(List<Caller> callers) {
        return actions.communicator(callers.get(0).action);
    }

    /** Gives the callers of each act on each communicator. */
    private void forEach(Collectives acts, BiConsumer<Integer, List<Caller>> sink) {
        for (int act = 0; act < acts.count(); act++) {
            int[] calls = acts.actions(act).toArray();
            int[] ranks = acts.ranks(act).toArray();
            Int2ObjectLinkedOpenHashMap<List<Caller>> groups = new Int2ObjectLinkedOpenHashMap<>();
            for (int at = 0; at < calls.length; at++) {
                if (actions.call(calls[at]) != Calls.NONE) {
                    groups.computeIfAbsent(actions.communicator(calls[at]), any -> new ArrayList<>())
                            .add(new Caller(calls[at], memberOf(calls[at], ranks[at])));
                }
            }
            for (List<Caller> callers : groups.values()) {
                sink.accept(act, callers);
            }
        }
    }

    private record Caller(int action, Member member) {}

    private Member memberOf(int action, int rank) {
        int call = actions.call(action);
        int completing = actions.completingCall(action);
        return new Member(
                rank, call, completing == Calls.NONE && !facts.standard(call).begins() ? call : completing);
    }

    private void add(int act, List<Caller> callers) {
        List<Member> members = callers.stream().map(Caller::member).toList();
        if (members.stream().anyMatch(member -> member.completing() == Calls.NONE)) {
            meetings.note(Meetings.Lack.COMPLETIONS, true);
            return;
        }
        int communicator = communicatorOf(callers);
        int size = trace.definitions().communicator(communicator).size();
        // Of one whose other ranks are missing, nothing can be said.
        if (members.size() > 1 || size == 1 || trace.ranks() == 1) {
            members.forEach(member -> {
                explain.accept(member.call());
                explain.accept(member.completing());
            });
        }
        if (members.size() > 1 && size != 1) {
            meetings.note(Meetings.Lack.COMMUNICATORS, communicator == Definitions.UNKNOWN_COMMUNICATOR);
            gather(
                    act,
                    callers,
                    members,
                    communicator != Definitions.UNKNOWN_COMMUNICATOR && !outOfStep.contains(communicator));
        }
    }

    private void gather(int act, List<Caller> callers, List<Member> members, boolean isNamed) {
        MpiCall call = facts.standard(members.get(0).call());
        Gathering gathering = new Gathering(
                meetings, facts, act, call.flow() == MpiCall.Flow.NEIGHBOURS || act == Meetings.NO_OCCURRENCE);
        boolean isRooted = call.flow() == MpiCall.Flow.ONE_TO_ALL || call.flow() == MpiCall.Flow.ALL_TO_ONE;
        int rootRank = callers.stream()
                .mapToInt(each -> actions.root(each.action))
                .max()
                .orElseThrow();
        Optional<Caller> root = callers.stream()
                .filter(each -> isNamed && each.member.rank() == rootRank)
                .findFirst();
        WaitKind kind =
                switch (call.flow()) {
                    case BARRIER -> WaitKind.WAIT_AT_BARRIER;
                    case SCAN -> WaitKind.EARLY_SCAN;
                    case ONE_TO_ALL, ALL_TO_ONE -> WaitKind.WAIT_AT_ROOTED;
                    default -> WaitKind.WAIT_AT_NXN;
                };
        meetings.note(Meetings.Lack.ROOTS, isRooted && root.isEmpty());
        if (isRooted && root.isPresent()) {
            int side = actions.side(root.get().action);
            List<Member> others = side == Actions.NONE
                    ? members.stream()
                            .filter(member -> member.rank() != rootRank)
                            .toList()
                    : onSide(callers, 1 - side);
            if (call.flow() == MpiCall.Flow.ONE_TO_ALL) {
                gathering.fromRoot(root.get().member, others);
            } else {
                gathering.toRoot(root.get().member, others);
            }
        } else if (actions.side(callers.get(0).action) != Actions.NONE) {
            gathering.waitForLastToCome(kind, onSide(callers, 0), onSide(callers, 1));
            gathering.waitForLastToCome(kind, onSide(callers, 1), onSide(callers, 0));
        } else if (isNamed
                && call.needsAll()
                && (kind == WaitKind.WAIT_AT_BARRIER
                        || callers.stream().noneMatch(each -> actions.contribution(each.action) == 0))) {
            gathering.allWait(kind, members);
        } else {
            gathering.waitForLastToCome(kind, members, members);
        }
    }

    private List<Member> onSide(List<Caller> callers, int side) {
        return callers.stream()
                .filter(each -> actions.side(each.action) == side)
                .map(Caller::member)
                .toList();
    }
}
