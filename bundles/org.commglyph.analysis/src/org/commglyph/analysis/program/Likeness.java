package org.commglyph.analysis.program;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.commglyph.trace.Threshold;

/** In what the turns of a {@link Beat} are alike; the strictest first. */
enum Likeness {
    /** They have the same symbols equally often. */
    TALLY,
    /** They have the same symbols at all. */
    ALPHABET,
    /**
     * They have nearly all the symbols that most turns have, and are mostly made of those. A solver with hundreds of
     * calls, as for electronic structure, takes some rare branch in every turn.
     */
    CORE;

    /** Turns with fewer symbols in common would have the same ones, if they were of one loop. */
    private static final int RICH = 32;

    /** For the turns between some acts, numbers that are equal for those that are alike. */
    long[] sortsOf(Score score, int[] acts) {
        long[] sorts = new long[acts.length - 1];
        switch (this) {
            case TALLY -> Arrays.setAll(sorts, turn -> score.tally(acts[turn], acts[turn + 1]));
            case ALPHABET -> Arrays.setAll(sorts, turn -> score.alphabet(acts[turn], acts[turn + 1]));
            default -> sortByCore(score, acts, sorts);
        }
        return sorts;
    }

    private static void sortByCore(Score score, int[] acts, long[] sorts) {
        Arrays.setAll(sorts, turn -> turn + 1);
        if (acts[sorts.length] - acts[0] < (long) RICH * sorts.length) {
            return;
        }
        int[] turnsWith = new int[score.symbolCount()];
        for (int turn = 0; turn < sorts.length; turn++) {
            for (int act = acts[turn]; act < acts[turn + 1]; act++) {
                turnsWith[score.symbol(act)] += score.isFirstSince(act, acts[turn]) ? 1 : 0;
            }
        }
        double often = Threshold.BULK * sorts.length;
        long core = IntStream.of(turnsWith).filter(turns -> turns >= often).count();
        for (int turn = 0; turn < sorts.length && core >= RICH; turn++) {
            int symbols = 0;
            int ofCore = 0;
            for (int act = acts[turn]; act < acts[turn + 1]; act++) {
                if (turnsWith[score.symbol(act)] >= often) {
                    symbols += score.isFirstSince(act, acts[turn]) ? 1 : 0;
                    ofCore++;
                }
            }
            if (symbols >= Threshold.NEARLY_ALL * core && ofCore > Threshold.MOST * (acts[turn + 1] - acts[turn])) {
                sorts[turn] = 0;
            }
        }
    }
}
