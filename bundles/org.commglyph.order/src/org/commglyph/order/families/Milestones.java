package org.commglyph.order.families;

import java.util.BitSet;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * The calls that every communicating rank makes equally often: collectives, and each Waitall or Sendrecv of the source.
 * The number of them that a rank has passed is its epoch. Counting sends anew in each epoch keeps a rank that skips one
 * in step with the others.
 */
final class Milestones {
    private final Program program;
    private final Definitions definitions;
    private final boolean withWaits;
    private final PairIds ids = new PairIds();
    private final BitSet shared = new BitSet();

    Milestones(Program program, Definitions definitions, boolean withWaits, Scratch scratch) {
        this.withWaits = withWaits;
        this.program = program;
        this.definitions = definitions;
        Tally tally = new Tally(scratch);
        int communicating = 0;
        for (int rank = 0; rank < program.ranks(); rank++) {
            int end = program.first(rank + 1);
            communicating += program.first(rank) < end ? 1 : 0;
            for (int action = program.first(rank); action < end; action++) {
                int candidate = candidate(action);
                if (candidate >= 0) {
                    tally.count(candidate, rank);
                }
            }
        }
        for (int candidate = 0; candidate < ids.size(); candidate++) {
            shared.set(candidate, tally.ranks(candidate) == communicating && tally.isEven(candidate));
        }
    }

    boolean contains(int action) {
        int candidate = candidate(action);
        return candidate >= 0 && shared.get(candidate);
    }

    /** The epoch of each action. */
    IntColumn epochs(Scratch scratch) {
        IntColumn epochs = scratch.ints(program.count());
        for (int rank = 0; rank < program.ranks(); rank++) {
            int epoch = 0;
            for (int action = program.first(rank), end = program.first(rank + 1); action < end; action++) {
                epochs.set(action, epoch);
                epoch += contains(action) ? 1 : 0;
            }
        }
        return epochs;
    }

    private int candidate(int action) {
        Program.Kind kind = program.kind(action);
        if (kind == Program.Kind.COLLECTIVE) {
            // By function, since a root may call it from a line of its own.
            return ids.idOf(kind.ordinal(), definitions.functionOf(program.path(action)));
        }
        if (kind != Program.Kind.WAIT || !withWaits) {
            return -1;
        }
        int path = program.path(action);
        Role role = definitions.roleOf(path);
        return role == Role.WAIT_ALL || role == Role.SENDRECV ? ids.idOf(kind.ordinal(), path) : -1;
    }
}
