package org.commglyph.order.steps;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.order.families.Families;
import org.commglyph.order.families.Sequences;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.UnionFind;

/**
 * Unites batches of sends that are pieces of one shift: the halves of even/odd code, a ring's body and its wrap-around.
 * A cohort is scheduled as a whole and becomes a round. It is named by its lowest family.
 *
 * <p>Two batches are candidates if some rank sends one right before or after it receives the other. They are united if
 * their tags agree, no rank sends both, and their displacements could be those of one offset or ring.
 */
final class Cohorts {
    /** A ring has two displacements, and a short last group adds a third. */
    private static final int MOST_DISPLACEMENTS = 3;

    private static final int NONE = -1;

    private final Trace trace;
    private final Actions actions;
    private final Messages messages;
    private final Families families;
    private final Sequences sequences;
    private final Batches batches;
    private final UnionFind sets;
    private final PairIds candidates = new PairIds();
    private final IntColumn candidateSends;
    private final IntColumn candidateReceipts;
    /** The latest place in any rank's program at which a candidate is seen. The busiest rank knows the order best. */
    private final IntColumn candidatePlaces;
    /** Links each cohort's sends in a circle. */
    private final IntColumn nextMember;

    private final IntColumn anyMember;
    private final IntColumn sizes;
    /** For each cohort its displacements, and after them their number. */
    private final IntColumn displacements;

    Cohorts(Trace trace, Families families, Batches batches, Scratch scratch) {
        this.trace = trace;
        this.families = families;
        this.batches = batches;
        sequences = families.sequences();
        actions = trace.actions();
        messages = trace.messages();
        sets = new UnionFind(families.count(), scratch);
        candidateSends = scratch.ints();
        candidateReceipts = scratch.ints();
        candidatePlaces = scratch.ints();
        nextMember = scratch.ints(actions.count());
        anyMember = scratch.ints(families.count());
        sizes = scratch.ints(families.count());
        displacements = scratch.ints(Capacity.of(families.count(), MOST_DISPLACEMENTS + 1, "message"));
        sequences.firsts().forEach(this::survey);
        uniteCandidates(scratch);
    }

    /** The batch of a send or a collective. */
    int batch(int action) {
        return batches.batch(families.of(action));
    }

    /** The cohort of a send or a collective. */
    int of(int action) {
        return sets.find(batch(action));
    }

    private void survey(int first) {
        int previous = NONE;
        boolean previousIsOwn = false;
        for (int action = first, place = 0; action != Actions.NONE; action = sequences.next(action), place++) {
            Program.Kind kind = actions.kind(action);
            if (kind == Program.Kind.COLLECTIVE) {
                previous = NONE;
            } else if (kind.sends() || kind == Program.Kind.RECEIVE) {
                int send = messages.send(actions.message(action));
                if (kind.sends()) {
                    enrol(send, actions.receiver(send) - messages.sender(actions.message(send)));
                }
                if (previous != NONE && send != NONE && previousIsOwn != kind.sends()) {
                    propose(previousIsOwn ? previous : send, previousIsOwn ? send : previous, place);
                }
                previous = send;
                previousIsOwn = kind.sends();
            }
        }
    }

    private void enrol(int send, int displacement) {
        int batch = batch(send);
        nextMember.set(send, send);
        if (sizes.increase(batch, 1) == 1) {
            anyMember.set(batch, send);
        } else {
            splice(send, anyMember.get(batch));
        }
        addDisplacement(batch, displacement);
    }

    private void propose(int sent, int received, int place) {
        if (batch(sent) != batch(received)
                && !isOfReduction(sent)
                && !isOfReduction(received)
                && tagsAgree(sent, received)
                && families.mayShareATurn(sent, received)) {
            int candidate = candidates.idOf(batch(sent), batch(received));
            if (candidate == candidatePlaces.size()) {
                candidateSends.add(sent);
                candidateReceipts.add(received);
                candidatePlaces.add(place);
            }
            candidatePlaces.raise(candidate, place);
        }
    }

    /** Its round is known to be whole. */
    private boolean isOfReduction(int send) {
        return trace.isByChare() && trace.purposeOf(actions.message(send)).isOfReduction();
    }

    private boolean tagsAgree(int one, int other) {
        return actions.tag(one) == actions.tag(other)
                || families.labels().tag(one) == families.labels().tag(other);
    }

    /** 0 if the batches share a displacement, 1 if each is also received beside the other, and else 2. */
    private int doubt(int candidate) {
        int sent = batch(candidateSends.get(candidate));
        int received = batch(candidateReceipts.get(candidate));
        for (int index = 0; index < known(sent); index++) {
            if (hasDisplacement(received, displacement(sent, index))) {
                return 0;
            }
        }
        return candidates.find(received, sent) >= 0 ? 1 : 2;
    }

    /** The surest candidates first, and each lot in program order. */
    private void uniteCandidates(Scratch scratch) {
        int places = 1
                + IntStream.range(0, candidates.size())
                        .map(candidatePlaces::get)
                        .max()
                        .orElse(0);

        Buckets order = Buckets.sort(candidates.size(), places, candidatePlaces::get, scratch)
                .thenBy(3, this::doubt, scratch);
        for (int place = 0; place < candidates.size(); place++) {
            int one = of(candidateSends.get(order.item(place)));
            int other = of(candidateReceipts.get(order.item(place)));
            if (one != other && couldBeOneShift(one, other) && !shareASender(one, other)) {
                int union = sets.unite(one, other);
                int merged = one + other - union;
                splice(anyMember.get(one), anyMember.get(other));
                sizes.increase(union, sizes.get(merged));
                for (int index = 0; index < known(merged); index++) {
                    addDisplacement(union, displacement(merged, index));
                }
            }
        }
    }

    private boolean couldBeOneShift(int one, int other) {
        if (Math.max(displacementCount(one), displacementCount(other)) > MOST_DISPLACEMENTS) {
            return false;
        }
        int count = 0;
        int least = 0;
        int most = 0;
        for (int index = 0; index < known(one) + known(other); index++) {
            boolean isOwn = index < known(one);
            int displacement = isOwn ? displacement(one, index) : displacement(other, index - known(one));
            count += isOwn || !hasDisplacement(one, displacement) ? 1 : 0;
            least = Math.min(least, displacement);
            most = Math.max(most, displacement);
        }
        return count == 1 || count <= MOST_DISPLACEMENTS && least < 0 && most > 0;
    }

    /** A rank that sends both would do so in a row, so it is enough to look beside the smaller cohort's sends. */
    private boolean shareASender(int one, int other) {
        int smaller = sizes.get(one) <= sizes.get(other) ? one : other;
        int larger = one + other - smaller;
        int send = anyMember.get(smaller);
        do {
            if (neighbourIsIn(send, sequences::previous, larger) || neighbourIsIn(send, sequences::next, larger)) {
                return true;
            }
            send = nextMember.get(send);
        } while (send != anyMember.get(smaller));
        return false;
    }

    private boolean neighbourIsIn(int send, IntUnaryOperator step, int cohort) {
        for (int action = step.applyAsInt(send); action != Actions.NONE; action = step.applyAsInt(action)) {
            if (families.of(action) != Families.NONE) {
                return of(action) == cohort;
            }
        }
        return false;
    }

    private void splice(int one, int other) {
        int next = nextMember.get(one);
        nextMember.set(one, nextMember.get(other));
        nextMember.set(other, next);
    }

    private int displacementCount(int cohort) {
        return displacements.get(cohort * (MOST_DISPLACEMENTS + 1) + MOST_DISPLACEMENTS);
    }

    /** Of one with too many, only the first are known. */
    private int known(int cohort) {
        return Math.min(MOST_DISPLACEMENTS, displacementCount(cohort));
    }

    private int displacement(int cohort, int index) {
        return displacements.get(cohort * (MOST_DISPLACEMENTS + 1) + index);
    }

    private boolean hasDisplacement(int cohort, int displacement) {
        for (int index = known(cohort) - 1; index >= 0; index--) {
            if (displacement(cohort, index) == displacement) {
                return true;
            }
        }
        return false;
    }

    private void addDisplacement(int cohort, int displacement) {
        if (!hasDisplacement(cohort, displacement)) {
            int first = cohort * (MOST_DISPLACEMENTS + 1);
            int count = known(cohort);
            displacements.set(first + count, displacement);
            displacements.set(first + MOST_DISPLACEMENTS, count + 1);
        }
    }
}
