package org.commglyph.order.steps;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.commglyph.order.families.Families;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.UnionFind;

/**
 * Where ranks sit out some rounds of one call, as on the levels of an algebraic multigrid, their counts drift apart,
 * and moves of several sends tie many rounds into one batch. Such a batch is cut anew by its messages: the moves that
 * one call receives from are one batch, together with the move that this call completes.
 */
final class Tangles {
    private Tangles() {}

    /** Gives the sends of tangled batches new families, and returns the batches as they are then. */
    static Batches untangle(Trace trace, Families families, Scratch scratch) {
        Batches batches = new Batches(trace, families, scratch);
        Actions actions = trace.actions();
        BitSet tangled = families.isThreaded() ? new BitSet() : tangledSends(actions, families, batches, scratch);
        if (tangled.isEmpty()) {
            return batches;
        }
        UnionFind sets = new UnionFind(actions.count(), scratch);
        for (int rank = 0; rank < actions.ranks(); rank++) {
            int open = Actions.NONE;
            for (int action = actions.first(rank); action < actions.first(rank + 1); action++) {
                Program.Kind kind = actions.kind(action);
                int send = kind == Program.Kind.RECEIVE ? trace.messages().send(actions.message(action)) : action;
                if (send != Actions.NONE && tangled.get(send)) {
                    boolean joins = open != Actions.NONE && (kind == Program.Kind.RECEIVE || batches.continues(action));
                    open = joins ? sets.unite(open, send) : send;
                } else if (kind != Program.Kind.POST) {
                    open = Actions.NONE;
                }
                if (kind == Program.Kind.RECEIVE
                        && !trace.definitions().roleOf(actions.path(action)).waits()) {
                    open = Actions.NONE;
                }
            }
        }
        PairIds fresh = new PairIds();
        int first = families.count();
        tangled.stream()
                .forEach(send -> families.move(
                        send,
                        first
                                + fresh.idOf(
                                        sets.find(send),
                                        actions.receiver(send)
                                                - trace.messages().sender(actions.message(send)))));
        return new Batches(trace, families, scratch);
    }

    /** The sends of the batches in which some rank has several moves. */
    private static BitSet tangledSends(Actions actions, Families families, Batches batches, Scratch scratch) {
        IntColumn lastRanks = scratch.ints(families.count(), batch -> -1);
        BitSet tangled = new BitSet();
        for (int rank = 0; rank < actions.ranks(); rank++) {
            for (int action = actions.first(rank), end = actions.first(rank + 1); action < end; action++) {
                if (actions.kind(action).sends()
                        && !batches.continues(action)
                        && actions.round(action) == Actions.NONE) {
                    int batch = batches.batch(families.of(action));
                    if (lastRanks.get(batch) == rank) {
                        tangled.set(batch);
                    }
                    lastRanks.set(batch, rank);
                }
            }
        }
        BitSet sends = new BitSet();
        IntStream.range(0, tangled.isEmpty() ? 0 : actions.count())
                .filter(action -> actions.kind(action).sends() && tangled.get(batches.batch(families.of(action))))
                .forEach(sends::set);
        return sends;
    }
}
