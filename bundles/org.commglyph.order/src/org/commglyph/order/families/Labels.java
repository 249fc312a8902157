package org.commglyph.order.families;

import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Labels each send by its call path and its tag. Many programs compute the tag from the rank, and such a tag says
 * nothing about equivalence. So within an epoch and a path, a tag is dropped if only one sender or one receiver uses
 * it, or if all ranks send equally often and the average tag is used by fewer than half of them.
 */
public final class Labels {
    /** Stands for every tag that was dropped. */
    public static final int DROPPED_TAG = Integer.MIN_VALUE;

    private final Program program;
    private final IntUnaryOperator placeOfPath;
    private final IntColumn ofSend;
    private final IntColumn tags;

    /** {@code placeOfPath} gives the same number for paths that count as one. */
    Labels(Program program, IntUnaryOperator placeOfPath, IntColumn epochs, Scratch scratch) {
        this.placeOfPath = placeOfPath;
        this.program = program;
        ofSend = scratch.ints(program.count());
        tags = scratch.ints();
        IntColumn labelOfUse = new Uses(epochs, scratch).labels(scratch);
        for (int action = 0; action < program.count(); action++) {
            if (program.kind(action).sends()) {
                ofSend.set(action, labelOfUse.get(ofSend.get(action)));
            }
        }
    }

    /** A place is a path in an epoch, and a use is a tag at a place. Puts each send's use in {@link #ofSend}. */
    private final class Uses {
        private final Tally atPlace;
        private final Tally ofUse;
        private final IntColumn places;
        private final IntColumn firstSends;
        private final BitSet manyReceivers = new BitSet();

        Uses(IntColumn epochs, Scratch scratch) {
            atPlace = new Tally(scratch);
            ofUse = new Tally(scratch);
            places = scratch.ints();
            firstSends = scratch.ints();
            PairIds placeIds = new PairIds();
            PairIds useIds = new PairIds();
            for (int rank = 0; rank < program.ranks(); rank++) {
                for (int action = program.first(rank), end = program.first(rank + 1); action < end; action++) {
                    if (program.kind(action).sends()) {
                        int place = placeIds.idOf(epochs.get(action), placeOfPath.applyAsInt(program.path(action)));
                        add(action, rank, place, useIds.idOf(place, program.tag(action)));
                    }
                }
            }
        }

        private void add(int send, int rank, int place, int use) {
            ofSend.set(send, use);
            atPlace.count(place, rank);
            ofUse.count(use, rank);
            if (use == firstSends.size()) {
                firstSends.add(send);
                places.add(place);
            } else if (program.receiver(firstSends.get(use)) != program.receiver(send)) {
                manyReceivers.set(use);
            }
        }

        IntColumn labels(Scratch scratch) {
            // For each place, by how much its tags' senders exceed half of its own, in sum.
            LongColumn spread = scratch.longs(places.size());
            for (int use = 0; use < places.size(); use++) {
                int place = places.get(use);
                spread.set(place, spread.get(place) + 2L * ofUse.ranks(use) - atPlace.ranks(place));
            }
            PairIds labels = new PairIds();
            return scratch.ints(places.size(), use -> {
                int send = firstSends.get(use);
                boolean isPrivate = ofUse.ranks(use) == 1 || !manyReceivers.get(use);
                boolean isScattered = spread.get(places.get(use)) < 0 && atPlace.isEven(places.get(use));
                int tag = isPrivate || isScattered ? DROPPED_TAG : program.tag(send);
                int label = labels.idOf(placeOfPath.applyAsInt(program.path(send)), tag);
                if (label == tags.size()) {
                    tags.add(tag);
                }
                return label;
            });
        }
    }

    /** Gives the sends of a label that differ in their shares different labels. */
    void divide(IntUnaryOperator shareOf) {
        PairIds fresh = new PairIds();
        int first = tags.size();
        for (int action = 0; action < program.count(); action++) {
            if (program.kind(action).sends() && shareOf.applyAsInt(action) > 0) {
                int label = first + fresh.idOf(of(action), shareOf.applyAsInt(action));
                if (label == tags.size()) {
                    tags.add(tag(action));
                }
                ofSend.set(action, label);
            }
        }
    }

    public int count() {
        return tags.size();
    }

    public int of(int send) {
        return ofSend.get(send);
    }

    /** The send's tag, or {@link #DROPPED_TAG}. */
    public int tag(int send) {
        return tags.get(of(send));
    }
}
