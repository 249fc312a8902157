package org.commglyph.analysis.steps;

import java.util.BitSet;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.order.Families;
import org.commglyph.trace.store.Scratch;

/**
 * Joins sends that are in flight together into one operation, and so their families into one team: Isends with no wait
 * or blocking call between them, and blocking sends in a row after receives were posted.
 */
final class Batches {
    private final BitSet continues = new BitSet();
    private final UnionFind teams;

    /** A chare never waits, so only its sends of one family are a batch. */
    Batches(Trace trace, Families families, Scratch scratch) {
        Actions actions = trace.actions();
        boolean isByChare = trace.isByChare();
        teams = new UnionFind(families.count(), scratch);
        for (int rank = 0; rank < actions.ranks(); rank++) {
            int open = Families.NONE;
            boolean posted = false;
            for (int action = actions.first(rank), end = actions.first(rank + 1); action < end; action++) {
                Program.Kind kind = actions.kind(action);
                if (kind == Program.Kind.POST) {
                    open = open != Families.NONE && actions.kind(action - 1) == Program.Kind.SEND
                            ? Families.NONE
                            : open;
                    posted = true;
                    continue;
                }
                posted &= kind.sends();
                boolean overlaps = kind == Program.Kind.ISEND
                        || posted && trace.definitions().roleOf(actions.path(action)) == Role.SEND;
                if (overlaps && open != Families.NONE && (!isByChare || open == families.of(action))) {
                    continues.set(action);
                    teams.unite(open, families.of(action));
                } else {
                    open = overlaps ? families.of(action) : Families.NONE;
                }
            }
        }
    }

    /** Whether a send belongs to the same operation as the one before it. */
    boolean continues(int send) {
        return continues.get(send);
    }

    /** The lowest family of those that are sent together with this one. */
    int team(int family) {
        return teams.find(family);
    }
}
