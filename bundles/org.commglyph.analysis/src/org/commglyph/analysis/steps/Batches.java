package org.commglyph.analysis.steps;

import java.util.BitSet;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Program;
import org.commglyph.trace.order.Families;
import org.commglyph.trace.store.Scratch;

/** Joins Isends with no wait or blocking call between them into one operation, and so their families into one team. */
final class Batches {
    private final BitSet continues = new BitSet();
    private final UnionFind teams;

    Batches(Actions actions, Families families, Scratch scratch) {
        teams = new UnionFind(families.count(), scratch);
        for (int rank = 0; rank < actions.ranks(); rank++) {
            int open = Families.NONE;
            for (int action = actions.first(rank), end = actions.first(rank + 1); action < end; action++) {
                Program.Kind kind = actions.kind(action);
                if (kind == Program.Kind.ISEND && open != Families.NONE) {
                    continues.set(action);
                    teams.unite(open, families.of(action));
                } else if (kind != Program.Kind.POST) {
                    open = kind == Program.Kind.ISEND ? families.of(action) : Families.NONE;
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
