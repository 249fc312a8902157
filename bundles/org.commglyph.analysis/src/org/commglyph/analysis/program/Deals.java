package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.commglyph.trace.Threshold;

/**
 * The sizes of a beat's messages in the course of a run. A deal is a row of turns in which they stay. Particles are
 * dealt out anew every few steps, whereas a solver keeps its mesh.
 *
 * @param sizes the bytes of a usual turn, in each of the first deals
 * @param firstActs where their first usual turns begin
 * @param abrupt how many of them begin right after a usual turn
 */
record Deals(long[] sizes, int[] firstActs, int abrupt) {
    private static final int JUDGED = 256;

    static Deals of(Score score, Beat beat) {
        long usual = beat.tally(score);
        LongArrayList sizes = new LongArrayList();
        IntArrayList firstActs = new IntArrayList();
        int abrupt = 0;
        int end = -1;
        for (int[] passes : beat.passes()) {
            for (int turn = 1; turn < passes.length && sizes.size() < JUDGED; turn++) {
                if (score.tally(passes[turn - 1], passes[turn]) == usual) {
                    long bytes = score.sent(passes[turn - 1], passes[turn]);

                    if (sizes.isEmpty() || bytes != sizes.topLong()) {
                        sizes.add(bytes);
                        firstActs.add(passes[turn - 1]);
                        abrupt += end == passes[turn - 1] ? 1 : 0;
                    }
                    end = passes[turn];
                }
            }
        }
        return new Deals(sizes.toLongArray(), firstActs.toIntArray(), abrupt);
    }

    /**
     * Whether they go up and down by a little, and only after odd turns. A factorisation's only shrink, a multigrid's
     * jump, and those of fields or k-points that are solved in turn come round again.
     */
    boolean areOfParticles() {
        int count = sizes.length;

        long slight = IntStream.range(1, count)
                .filter(at -> Math.max(sizes[at], sizes[at - 1]) < Score.SAME_SIZE * Math.min(sizes[at], sizes[at - 1]))
                .count();
        return count > Threshold.SERIES
                && abrupt <= Threshold.STRAYS * count
                && Periods.goUpAndDown(sizes)
                && slight > Threshold.MOST * count
                && IntStream.rangeClosed(2, count / 2)
                        .noneMatch(period -> Arrays.equals(sizes, 0, count - period, sizes, period, count));
    }
}
