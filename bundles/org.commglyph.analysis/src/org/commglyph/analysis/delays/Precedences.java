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
    /** The lanes that are being solved, each for the one below it. */
    private final IntArrayList needed = new IntArrayList();
    /** For each of those, one more than the end of the rows that are needed of it; for any other lane 0. */
    private final IntColumn goals;

    Precedences(int rows, int lanes, Scratch scratch) {
        followed = scratch.ints(rows);
        times = scratch.longs(rows);
        firsts = scratch.ints(lanes);
        ends = scratch.ints(lanes);
        next = scratch.ints(lanes);
        goals = scratch.ints(lanes);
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
     * Of the rows that wait for each other in a circle, the least firm follows nothing, and is held instead.
     *
     * @param firmness of a row, from 0
     * @param held gives the least time of a row that is held, once those above it are solved
     */
    void solve(IntUnaryOperator laneOf, IntUnaryOperator firmness, IntToLongFunction held, Progress progress) {
        BitSet solved = new BitSet(times.size());
        long count = 0;
        for (int root = 0; root < firsts.size(); root++) {
            need(root, ends.get(root));
            while (!needed.isEmpty()) {
                int lane = needed.topInt();
                int row = next.get(lane);
                if (row >= goals.get(lane) - 1) {
                    goals.set(needed.popInt(), 0);
                    continue;
                }
                boolean isHeld = followed.get(row) < 0;
                int other = (isHeld ? ~followed.get(row) : followed.get(row)) + ORIGIN;
                if (other == ORIGIN || solved.get(other)) {
                    long least = Math.max(time(above(row, lane)), time(other) + times.get(row));
                    times.set(row, isHeld ? Math.max(least, held.applyAsLong(row)) : least);
                    solved.set(row);
                    next.set(lane, row + 1);
                    progress.count("Replaying", count++, times.size());
                    continue;
                }
                int itsLane = laneOf.applyAsInt(other);
                if (goals.get(itsLane) == 0) {
                    need(itsLane, other + 1);
                } else {
                    breakCircle(itsLane, firmness);
                }
            }
        }
    }

    private void need(int lane, int end) {
        needed.push(lane);
        goals.set(lane, end + 1);
    }

    /** It runs through the needed lanes from one on. */
    private void breakCircle(int first, IntUnaryOperator firmness) {
        int weakest = needed.topInt();
        for (int depth = 0; needed.peekInt(depth) != first && firmness.applyAsInt(next.get(weakest)) > 0; ) {
            int lane = needed.peekInt(++depth);
            weakest = firmness.applyAsInt(next.get(lane)) < firmness.applyAsInt(next.get(weakest)) ? lane : weakest;
        }
        while (needed.topInt() != weakest) {
            goals.set(needed.popInt(), 0);
        }
        follow(next.get(weakest), ORIGIN, 0);
        hold(next.get(weakest));
    }
}
