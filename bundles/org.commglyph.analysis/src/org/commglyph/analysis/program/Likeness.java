package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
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
     * For the calls of a function: down to its callees, they have nearly all the calls that most turns have, and are
     * mostly made of those. A solver with hundreds of call sites, as for electronic structure, takes some rare branch
     * in every turn.
     */
    CALLEES;

    /** For the turns between some acts, numbers that are equal for those that are alike. */
    long[] sortsOf(Score score, int[] acts, int path) {
        long[] sorts = new long[acts.length - 1];
        switch (this) {
            case TALLY -> Arrays.setAll(sorts, turn -> score.tally(acts[turn], acts[turn + 1]));
            case ALPHABET -> Arrays.setAll(sorts, turn -> score.alphabet(acts[turn], acts[turn + 1]));
            default ->
                sortByCallees(score, acts, score.run.trace().definitions().depthOf(path) + 1, sorts);
        }
        return sorts;
    }

    private static void sortByCallees(Score score, int[] acts, int depth, long[] sorts) {
        Int2IntOpenHashMap turnsWith = new Int2IntOpenHashMap();
        for (int turn = 0; turn < sorts.length; turn++) {
            score.callees(acts[turn], acts[turn + 1], depth)
                    .keySet()
                    .forEach((int callee) -> turnsWith.addTo(callee, 1));
        }
        int[] usual = turnsWith
                .keySet()
                .intStream()
                .filter(callee -> turnsWith.get(callee) >= Threshold.BULK * sorts.length)
                .toArray();
        // Counted again, since a map for each turn would fill the heap.
        Arrays.setAll(sorts, turn -> {
            Int2IntOpenHashMap own = score.callees(acts[turn], acts[turn + 1], depth);
            boolean isUsual =
                    IntStream.of(usual).filter(own::containsKey).count() >= Threshold.NEARLY_ALL * usual.length
                            && IntStream.of(usual).map(own::get).sum() > Threshold.MOST * (acts[turn + 1] - acts[turn]);
            return isUsual ? 0 : turn + 1;
        });
    }
}
