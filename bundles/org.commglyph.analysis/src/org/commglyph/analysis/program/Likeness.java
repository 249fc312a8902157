package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.Int2IntMaps;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.PairIds;

/** In what the turns of a {@link Beat} are alike; the strictest first. */
enum Likeness {
    /** They have the same symbols equally often. */
    TALLY,
    /** They have the same symbols at all. */
    ALPHABET,
    /**
     * They have nearly all the parts that most turns have, and are mostly made of those. A function's parts are its
     * callees, whatever those do; else they are the symbols. A solver with hundreds of call sites, as for electronic
     * structure, takes some rare branch in every turn.
     */
    LOOSE;

    /** So many turns show which parts are usual. */
    private static final int JUDGED = 256;

    /** For the turns between some acts, numbers that are equal for those that are alike. */
    long[] sortsOf(Score score, int[] acts, int path) {
        long[] sorts = new long[acts.length - 1];
        switch (this) {
            case TALLY -> Arrays.setAll(sorts, turn -> score.tally(acts[turn], acts[turn + 1]));
            case ALPHABET -> Arrays.setAll(sorts, turn -> score.alphabet(acts[turn], acts[turn + 1]));
            default -> sortByParts(score, acts, path, sorts);
        }
        return sorts;
    }

    private static void sortByParts(Score score, int[] acts, int path, long[] sorts) {
        IntFunction<Int2IntOpenHashMap> partsOf = turn -> score.parts(acts[turn], acts[turn + 1], path);
        Int2IntOpenHashMap turnsWith = new Int2IntOpenHashMap();
        Long2IntOpenHashMap turnsWithSoMany = new Long2IntOpenHashMap();
        int[] judged = sorts.length <= JUDGED
                ? IntStream.range(0, sorts.length).toArray()
                : new Random(1).ints(JUDGED, 0, sorts.length).toArray();
        for (int turn : judged) {
            Int2IntMaps.fastForEach(partsOf.apply(turn), part -> {
                turnsWith.addTo(part.getIntKey(), 1);
                turnsWithSoMany.addTo(PairIds.pack(part.getIntKey(), part.getIntValue()), 1);
            });
        }
        double most = Threshold.BULK * judged.length;
        int[] usual = turnsWith
                .keySet()
                .intStream()
                .filter(part -> turnsWith.get(part) >= most)
                .toArray();
        // Any stretches of an inner loop have the same symbols. A loop's body also has some a fixed number of times.
        boolean isBody = path != Definitions.NONE
                || turnsWithSoMany
                                .values()
                                .intStream()
                                .filter(turns -> turns >= most)
                                .count()
                        >= Threshold.SERIES;
        // Counted again, since a map for each turn would fill the heap.
        Arrays.setAll(
                sorts,
                turn -> isBody && isMadeOf(usual, partsOf.apply(turn), acts[turn + 1] - acts[turn]) ? 0 : turn + 1);
    }

    private static boolean isMadeOf(int[] usual, Int2IntOpenHashMap parts, int acts) {
        return IntStream.of(usual).filter(parts::containsKey).count() >= Threshold.NEARLY_ALL * usual.length
                && IntStream.of(usual).map(parts::get).sum() > Threshold.MOST * acts;
    }
}
