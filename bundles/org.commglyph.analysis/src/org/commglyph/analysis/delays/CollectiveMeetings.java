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
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Meetings.Member;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.Trace;

/** Adds the meetings of the collectives that are patterns, each on one communicator. */
final class CollectiveMeetings {
    private final Trace trace;
    private final Actions actions;
    private final CallFacts facts;
    private final Meetings meetings;

    /** The communicators of which a rank has missed calls while its recording was off. Only times say who meets. */
    private final Set<Integer> outOfStep = new HashSet<>();

    /** What the trace does not say of some collectives. */
    boolean lacksRoots;

    boolean lacksCommunicators;
    boolean lacksCompletions;

    CollectiveMeetings(Run run, CallFacts facts, Meetings meetings) {
        trace = run.trace();
        actions = trace.actions();
        this.facts = facts;
        this.meetings = meetings;
        if (IntStream.range(0, trace.definitions().functionCount())
                .mapToObj(trace.definitions()::function)
                .anyMatch(Function.SWITCHED_OFF::equals)) {
            forEach(run, (occurrence, callers) -> {
                if (callers.size()
                        < trace.definitions()
                                .communicator(communicatorOf(callers))
                                .size()) {
                    outOfStep.add(communicatorOf(callers));
                }
            });
        }
        Map<List<Object>, List<Caller>> byTime = new LinkedHashMap<>();
        forEach(run, (occurrence, callers) -> {
            if (outOfStep.contains(communicatorOf(callers))) {
                byTime.computeIfAbsent(
                                List.of(
                                        communicatorOf(callers),
                                        facts.standard(callers.get(0).member.call())
                                                .operation()),
                                any -> new ArrayList<>())
                        .addAll(callers);
            } else {
                add(occurrence, callers);
            }
        });
        byTime.values().forEach(callers -> add(Meetings.NO_OCCURRENCE, callers));
    }

    private int communicatorOf(List<Caller> callers) {
        return actions.communicator(callers.get(0).action);
    }

    /** Gives the callers of each occurrence on each communicator. */
    private void forEach(Run run, BiConsumer<Integer, List<Caller>> sink) {
        Occurrences all = run.patterns().occurrences();
        for (int each = 0; each < all.count(); each++) {
            if (run.patterns().of(each).formula() instanceof Collective) {
                int[] calls = run.steps().collectives().actions(all.act(each)).toArray();
                int[] ranks = run.steps().collectives().ranks(all.act(each)).toArray();
                Int2ObjectLinkedOpenHashMap<List<Caller>> groups = new Int2ObjectLinkedOpenHashMap<>();
                for (int at = 0; at < calls.length; at++) {
                    if (actions.call(calls[at]) != Calls.NONE) {
                        groups.computeIfAbsent(actions.communicator(calls[at]), any -> new ArrayList<>())
                                .add(new Caller(calls[at], memberOf(calls[at], ranks[at])));
                    }
                }
                for (List<Caller> callers : groups.values()) {
                    sink.accept(each, callers);
                }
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

    private void add(int occurrence, List<Caller> callers) {
        List<Member> members = callers.stream().map(Caller::member).toList();
        if (members.stream().anyMatch(member -> member.completing() == Calls.NONE)) {
            lacksCompletions = true;
            return;
        }
        int communicator = communicatorOf(callers);
        int size = trace.definitions().communicator(communicator).size();
        // Of one whose other ranks are missing, nothing can be said.
        if (members.size() > 1 || size == 1 || trace.ranks() == 1) {
            members.forEach(member -> {
                meetings.explained.set(member.call());
                meetings.explained.set(member.completing());
            });
        }
        if (members.size() > 1 && size != 1) {
            lacksCommunicators |= communicator == Definitions.UNKNOWN_COMMUNICATOR;
            gather(
                    occurrence,
                    callers,
                    members,
                    communicator != Definitions.UNKNOWN_COMMUNICATOR && !outOfStep.contains(communicator));
        }
    }

    private void gather(int occurrence, List<Caller> callers, List<Member> members, boolean isNamed) {
        MpiCall call = facts.standard(members.get(0).call());
        Gathering gathering = new Gathering(
                meetings,
                facts,
                occurrence,
                call.flow() == MpiCall.Flow.NEIGHBOURS || occurrence == Meetings.NO_OCCURRENCE);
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
        lacksRoots |= isRooted && root.isEmpty();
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
