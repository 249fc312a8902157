package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * Finds the least times of some rows that lie in lanes. A row's time is not before 0, nor before that of the row above
 * it in its lane, nor before that of the row that it follows plus a lag. Any thread may say what a row follows.
 */
final class Precedences {
    /** The row that has time 0. */
    static final int ORIGIN = -1;

    /** For each row, how far the one that it follows is after the origin. It is inverted if the row is also held. */
    private final IntColumn followed;
    /** For each row its lag, and then its time. */
    private final LongColumn times;

    private final IntColumn firsts;
    private final IntColumn ends;
    /** For each lane, its first row that is not solved. */
    private final IntColumn next;

    Precedences(int rows, int lanes, Scratch scratch) {
        followed = scratch.ints(rows);
        times = scratch.longs(rows);
        firsts = scratch.ints(lanes);
        ends = scratch.ints(lanes);
        next = scratch.ints(lanes);
    }

    void setLane(int lane, int first, int end) {
        firsts.set(lane, first);
        ends.set(lane, end);
        next.set(lane, first);
    }

    /** The row above one of a lane, or above its end; for its first the origin. */
    int above(int row, int lane) {
        return row == firsts.get(lane) ? ORIGIN : row - 1;
    }

    void follow(int row, int other, long lag) {
        followed.set(row, other - ORIGIN);
        times.set(row, lag);
    }

    /** The row will also be asked for its own least time. It follows nothing more after this. */
    void hold(int row) {
        followed.set(row, ~followed.get(row));
    }

    /** Of a row that is solved. */
    long time(int row) {
        return row == ORIGIN ? 0 : times.get(row);
    }

    /**
     * The row that closes a circle follows nothing, and is held instead.
     *
     * @param held gives the least time of such a row, once those above it are solved
     */
    void solve(IntUnaryOperator laneOf, IntToLongFunction held, Progress progress) {
        BitSet solved = new BitSet(times.size());
        BitSet waiting = new BitSet(firsts.size());

        // Lanes, each with the row up to which the one before needs it.
        IntArrayList needed = new IntArrayList();
        long count = 0;
        for (int root = 0; root < firsts.size(); root++) {
            needed.push(ends.get(root));
            needed.push(root);
            while (!needed.isEmpty()) {
                int lane = needed.topInt();
                int row = next.get(lane);
                if (row >= needed.peekInt(1)) {
                    waiting.clear(lane);
                    needed.size(needed.size() - 2);
                    continue;
                }
                boolean isHeld = followed.get(row) < 0;
                int other = (isHeld ? ~followed.get(row) : followed.get(row)) + ORIGIN;
                boolean isKnown = other == ORIGIN || solved.get(other);
                if (!isKnown) {
                    waiting.set(lane);
                    int itsLane = laneOf.applyAsInt(other);
                    if (!waiting.get(itsLane)) {
                        needed.push(other + 1);
                        needed.push(itsLane);
                        continue;
                    }
                }
                long least = Math.max(time(above(row, lane)), isKnown ? time(other) + times.get(row) : 0);
                times.set(row, isHeld || !isKnown ? Math.max(least, held.applyAsLong(row)) : least);
                solved.set(row);
                next.set(lane, row + 1);
                progress.count("Replaying", count++, times.size());
            }
        }
    }
}
