package org.commglyph.analysis.delays;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Meetings.Member;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.Search;

/** Works out who waits for whom among some calls that belong together, and adds that to the meetings. */
record Gathering(Meetings meetings, CallFacts facts, int occurrence, boolean isInferred) {

    /** So many that come before a rank leaves are asked whether they held it up. */
    private static final int SUSPECTS = 4;

    private long arrival(Member member) {
        return facts.arrival(member.call());
    }

    private long leave(Member member) {
        return facts.calls.end(member.completing());
    }

    private List<Member> byArrival(List<Member> members) {
        return members.stream().sorted(Comparator.comparingLong(this::arrival)).toList();
    }

    /** Of some that are in the order of arrival, the last to have come by a time; else -1. */
    private int lastBy(List<Member> inOrder, long time) {
        return Search.first(0, inOrder.size(), at -> arrival(inOrder.get(at)) > time) - 1;
    }

    /** Nobody leaves before all have come. */
    void allWait(WaitKind kind, List<Member> members) {
        meetings.add(kind, occurrence, isInferred, members);
    }

    /** Each of some waits for the last of others that comes before it leaves. The two lists may be the same. */
    void waitForLastToCome(WaitKind kind, List<Member> waiting, List<Member> awaited) {
        List<Member> inOrder = byArrival(awaited);
        boolean isMutual = waiting == awaited;
        Map<Integer, List<Member>> byLast = waiting.stream()
                .collect(Collectors.groupingBy(
                        member -> lastBy(inOrder, leave(member)), TreeMap::new, Collectors.toList()));
        byLast.remove(-1);
        byLast.forEach((last, members) -> add(
                kind,
                members.stream().map(member -> isMutual ? member : member.onlyWaiting()),
                Stream.of(inOrder.get(last)).filter(member -> !isMutual || !members.contains(member))));
    }

    private void add(WaitKind kind, Stream<Member> waiting, Stream<Member> awaited) {
        meetings.add(
                kind,
                occurrence,
                isInferred,
                Stream.concat(waiting, awaited.map(Member::onlyAwaited)).toList());
    }

    /** The others wait for the root. It may wait for one that is late, and so may those to which that one passes on. */
    void fromRoot(Member root, List<Member> others) {
        add(
                WaitKind.LATE_BROADCAST,
                others.stream().filter(member -> leave(member) >= arrival(root)).map(Member::onlyWaiting),
                Stream.of(root));
        List<Member> inOrder = byArrival(others);
        holdUp(WaitKind.LATE_RECEIVER, root, arrival(root), inOrder);
        others.forEach(member -> holdUp(WaitKind.LATE_BROADCAST, member, arrival(root), inOrder));
    }

    /** The root waits for the others. They may wait for it, or for one whose data they pass on. */
    void toRoot(Member root, List<Member> others) {
        List<Member> inOrder = byArrival(others);
        int last = lastBy(inOrder, leave(root));
        if (last >= 0) {
            add(WaitKind.EARLY_REDUCE, Stream.of(root.onlyWaiting()), inOrder.subList(0, last + 1).stream());
        }
        Predicate<Member> waitsForRoot =
                member -> facts.arrival(member.completing()) < arrival(root) && arrival(root) <= leave(member);
        if (others.stream().anyMatch(waitsForRoot)) {
            add(WaitKind.LATE_RECEIVER, others.stream().filter(waitsForRoot).map(Member::onlyWaiting), Stream.of(root));
        }
        others.forEach(member -> holdUp(
                WaitKind.EARLY_REDUCE, member, waitsForRoot.test(member) ? arrival(root) : Long.MIN_VALUE, inOrder));
    }

    /**
     * Finds who holds a member up after a time, although it does not need that rank. One that merely comes during a
     * long transfer is still at work itself when the member leaves.
     */
    private void holdUp(WaitKind kind, Member member, long after, List<Member> inOrder) {
        long start = facts.arrival(member.completing());
        long since = Math.max(start, after);
        int last = lastBy(inOrder, leave(member));
        for (int at = last; at >= 0 && at > last - SUSPECTS && arrival(inOrder.get(at)) > since; at--) {
            Member suspect = inOrder.get(at);
            long further = arrival(suspect) - since;
            long own = leave(suspect) - arrival(suspect);
            if (suspect.rank() != member.rank()
                    && further > (since - start) / Threshold.VASTLY
                    && (further > own || leave(member) - arrival(suspect) >= own / 2)) {
                add(kind, Stream.of(member.onlyWaiting()), Stream.of(suspect));
                return;
            }
        }
    }
}
