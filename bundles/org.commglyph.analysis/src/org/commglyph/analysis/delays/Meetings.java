package org.commglyph.analysis.delays;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.Calls;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;

/**
 * Who waits for whom, other than for a message. In a meeting those that wait do so for the last of those that are
 * awaited. A member comes in one call and waits in the call that completes it, which for a blocking one is the same.
 */
final class Meetings {
    /** The occurrence of a meeting that is no pattern's. */
    static final int NO_OCCURRENCE = -1;

    /**
     * @param call in which it comes; {@link Calls#NONE} if nobody waits for it
     * @param completing in which it waits; {@link Calls#NONE} if it waits for nobody
     */
    record Member(int rank, int call, int completing) {
        Member onlyAwaited() {
            return new Member(rank, call, Calls.NONE);
        }

        Member onlyWaiting() {
            return new Member(rank, Calls.NONE, completing);
        }
    }

    private final CallFacts facts;
    private final IntColumn kinds;
    private final IntColumn occurrences;
    private final IntColumn lastMembers;
    private final IntColumn ends;
    private final BitSet inferred;
    private final IntColumn calls;
    private final IntColumn completing;
    private final IntColumn ranks;
    private final IntColumn meetingOfMember;

    /** What the trace does not say of some collectives. */
    enum Lack {
        ROOTS,
        COMMUNICATORS,
        COMPLETIONS
    }

    private final BitSet lacks;

    Meetings(CallFacts facts, Kept kept) {
        this.facts = facts;
        kinds = kept.ints("kind");
        occurrences = kept.ints("occurrence");
        lastMembers = kept.ints("last");
        ends = kept.ints("end");
        inferred = kept.bits("inferred");
        calls = kept.ints("call");
        completing = kept.ints("completing");
        ranks = kept.ints("rank");
        meetingOfMember = kept.ints("meeting");
        lacks = kept.bits("lacks");
    }

    /** Appends a slab's, which have their acts in place of their occurrences. */
    void addAll(Meetings slab, IntUnaryOperator occurrenceOfAct) {
        int firstMeeting = count();
        int firstMember = members();
        kinds.addAll(slab.kinds);
        occurrences.addAll(slab.occurrences, act -> act == NO_OCCURRENCE ? act : occurrenceOfAct.applyAsInt(act));
        lastMembers.addAll(slab.lastMembers, member -> firstMember + member);
        ends.addAll(slab.ends, member -> firstMember + member);
        slab.inferred.stream().forEach(meeting -> inferred.set(firstMeeting + meeting));
        calls.addAll(slab.calls);
        completing.addAll(slab.completing);
        ranks.addAll(slab.ranks);
        meetingOfMember.addAll(slab.meetingOfMember, meeting -> firstMeeting + meeting);
        lacks.or(slab.lacks);
    }

    void note(Lack lack, boolean holds) {
        if (holds) {
            lacks.set(lack.ordinal());
        }
    }

    boolean lack(Lack lack) {
        return lacks.get(lack.ordinal());
    }

    /** Some member is awaited. */
    void add(WaitKind kind, int occurrence, boolean isInferred, List<Member> members) {
        int last = -1;
        for (Member member : members) {
            int id = calls.add(member.call);
            completing.add(member.completing);
            ranks.add(member.rank);
            meetingOfMember.add(count());
            if (member.call != Calls.NONE && (last < 0 || facts.arrival(member.call) > facts.arrival(call(last)))) {
                last = id;
            }
        }
        inferred.set(count(), isInferred);
        lastMembers.add(last);
        ends.add(members());
        occurrences.add(occurrence);
        kinds.add(kind.ordinal());
    }

    int count() {
        return kinds.size();
    }

    int members() {
        return calls.size();
    }

    WaitKind kind(int meeting) {
        return WaitKind.ALL.get(kinds.get(meeting));
    }

    int occurrence(int meeting) {
        return occurrences.get(meeting);
    }

    /** Whether only the times say who meets. */
    boolean isInferred(int meeting) {
        return inferred.get(meeting);
    }

    /** The awaited member that comes last. */
    int last(int meeting) {
        return lastMembers.get(meeting);
    }

    /** Its members run from this one up to its end. */
    int first(int meeting) {
        return meeting == 0 ? 0 : end(meeting - 1);
    }

    int end(int meeting) {
        return ends.get(meeting);
    }

    int of(int member) {
        return meetingOfMember.get(member);
    }

    int call(int member) {
        return calls.get(member);
    }

    int completingCall(int member) {
        return completing.get(member);
    }

    int rank(int member) {
        return ranks.get(member);
    }
}
