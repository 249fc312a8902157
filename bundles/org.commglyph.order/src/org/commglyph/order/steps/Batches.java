package org.commglyph.order.steps;

import java.util.BitSet;
import org.commglyph.order.families.Families;
import org.commglyph.order.families.Sequences;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.UnionFind;

/**
 * Joins sends that are in flight together into one move, and so their families into one batch: Isends with no wait
 * or blocking call between them, and blocking sends in a row after receives were posted.
 */
final class Batches {
    private final BitSet continues = new BitSet();
    private final UnionFind sets;

    Batches(Trace trace, Families families, Scratch scratch) {
        sets = new UnionFind(families.count(), scratch);
        families.sequences().firsts().forEach(first -> follow(first, trace, families));
    }

    private void follow(int first, Trace trace, Families families) {
        Actions actions = trace.actions();
        Sequences sequences = families.sequences();
        int open = Actions.NONE;
        boolean posted = false;
        boolean isInterrupted = false;
        for (int previous = first, action = first;
                action != Actions.NONE;
                previous = action, action = sequences.next(action)) {
            Program.Kind kind = actions.kind(action);
            // A move is one stretch of its rank's actions, so another thread's call divides a batch.
            isInterrupted |= action > previous + 1;
            if (kind == Program.Kind.POST) {
                open = actions.kind(previous) == Program.Kind.SEND ? Actions.NONE : open;
                posted = true;
                continue;
            }
            posted &= kind.sends();
            boolean overlaps = kind == Program.Kind.ISEND
                    || posted && trace.definitions().roleOf(actions.path(action)) == Role.SEND;
            if (overlaps && open != Actions.NONE && mayJoin(open, action, trace, families)) {
                continues.set(action, !isInterrupted);
                sets.unite(families.of(open), families.of(action));
            } else {
                open = overlaps ? action : Actions.NONE;
            }
            isInterrupted = false;
        }
    }

    /** A chare never waits, so only its sends of one family are a batch. Tasks overlap with those of other turns. */
    private static boolean mayJoin(int one, int other, Trace trace, Families families) {
        return trace.isByChare()
                ? families.of(one) == families.of(other)
                : !families.isThreaded() || families.sequences().areThreads() || families.mayShareATurn(one, other);
    }

    /** Whether a send belongs to the same move as the one before it. */
    boolean continues(int send) {
        return continues.get(send);
    }

    /** The lowest family of those that are sent together with this one. */
    int batch(int family) {
        return sets.find(family);
    }
}
