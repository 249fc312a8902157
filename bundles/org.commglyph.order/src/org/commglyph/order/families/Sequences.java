package org.commglyph.order.families;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/** The actions whose order is the program's: those of a rank, or of a thread where each communicates on its own. */
public final class Sequences {
    private final int count;
    private final BitSet firsts = new BitSet();

    /** Both are empty if the sequences are the ranks. */
    private final IntColumn nexts;

    private final IntColumn previouses;

    /** One for each rank. */
    Sequences(Program program, Scratch scratch) {
        count = program.count();
        nexts = scratch.ints();
        previouses = nexts;
        IntStream.range(0, program.ranks())
                .map(program::first)
                .filter(first -> first < count)
                .forEach(firsts::set);
    }

    /** One for each thread. */
    Sequences(Program program, IntUnaryOperator threadOf, Scratch scratch) {
        count = program.count();
        nexts = scratch.ints(count, action -> Actions.NONE);
        previouses = scratch.ints(count);
        for (int rank = 0; rank < program.ranks(); rank++) {
            Int2IntOpenHashMap latest = new Int2IntOpenHashMap();
            latest.defaultReturnValue(Actions.NONE);
            for (int action = program.first(rank), end = program.first(rank + 1); action < end; action++) {
                int previous = latest.put(threadOf.applyAsInt(action), action);
                previouses.set(action, previous);
                if (previous == Actions.NONE) {
                    firsts.set(action);
                } else {
                    nexts.set(previous, action);
                }
            }
        }
    }

    public boolean areThreads() {
        return nexts.size() > 0;
    }

    /** The first action of each, rank after rank. */
    public IntStream firsts() {
        return firsts.stream();
    }

    /** {@link Actions#NONE} after the last. */
    public int next(int action) {
        return areThreads()
                ? nexts.get(action)
                : action + 1 == count || firsts.get(action + 1) ? Actions.NONE : action + 1;
    }

    /** {@link Actions#NONE} before the first. */
    public int previous(int action) {
        return areThreads() ? previouses.get(action) : firsts.get(action) ? Actions.NONE : action - 1;
    }
}
