package org.commglyph.builder;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;

/**
 * Where a rank is in its program, in terms that compare between ranks. It counts the collectives of all ranks; since
 * the last of those the Waitalls, Sendrecvs and other collectives; and since the last of those the bursts of requests
 * that single waits have ended. A rank at a grid's edge has fewer waits, but as many bursts.
 */
final class Position {
    private static final int COUNT_BITS = 21;

    /** What is counted, the least first. */
    enum Level {
        BURST,
        CALL,
        ALL_RANKS
    }

    private long counts;
    /** By level, a hash of the functions that it and the higher ones have counted. */
    private final long[] sequences = new long[Level.values().length];

    /** How often each Waitall or Sendrecv of the source has ended since the last collective of all ranks. */
    private final Long2IntOpenHashMap uses = new Long2IntOpenHashMap();
    /** A hash of the last of those, and of its count. */
    private long site;

    /** Whether some counts are a collective's. */
    static boolean isCollective(long counts) {
        return (counts & (1L << 2 * COUNT_BITS) - 1) == 0;
    }

    /** Counts a call of a function. False if the count has run over. */
    boolean pass(Level level, String function) {
        int index = level.ordinal();
        Arrays.fill(sequences, 0, index + 1, HashCommon.murmurHash3(function.hashCode() + sequences[index]));
        if (level == Level.ALL_RANKS) {
            uses.clear();
            site = 0;
        }
        long count = (counts >> index * COUNT_BITS) + 1;
        counts = count << index * COUNT_BITS;
        return (count & (1 << COUNT_BITS) - 1) != 0;
    }

    /**
     * Before a collective that is known to be of all ranks, which brings them back in step. Of one with no known size
     * only the sequence tells.
     */
    void meet() {
        sequences[Level.ALL_RANKS.ordinal()] = 0;
    }

    /**
     * Says on which call path a Waitall or Sendrecv ends. Ranks that skip empty messages may have made equally many by
     * chance, and a cut there would leave them a part of a turn apart throughout the slab.
     */
    void endAt(long path) {
        site = HashCommon.murmurHash3(path + uses.addTo(path, 1));
    }

    /** They rise along a rank. */
    long counts() {
        return counts;
    }

    /** Equal for ranks that have come by the same calls. */
    long signature() {
        return sequences[0] + site;
    }
}
