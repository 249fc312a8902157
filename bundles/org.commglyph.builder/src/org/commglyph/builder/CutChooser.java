package org.commglyph.builder;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Chooses among the places that no message crosses. A slab ends where a loop begins anew, and not amid the rounds of a
 * butterfly or an all-to-all. That also makes a loop's slabs equal. A choice depends on nothing but what comes before
 * it and half a slab after it, so it stays as the trace grows.
 */
final class CutChooser {
    /** Names rest on how a call's rounds repeat, so a slab has so many records of each rank, within these bounds. */
    private static final int OF_EACH_RANK = 64;

    private static final int FEWEST = 1 << 18;
    private static final int AMPLE = 1 << 22;

    private final long least;
    private final LongArrayList positions = new LongArrayList();

    /** What follows the slab's candidates, and which of them it followed first. */
    private Long2IntOpenHashMap followers = new Long2IntOpenHashMap();

    /** The earliest of those, among the followers since the slab was half as large as it must be. */
    private int oldest = Integer.MAX_VALUE;

    private int candidates;
    private long rowsBefore;
    private int confirmed;

    /** A slab has at least so many records, and the last half as many. */
    CutChooser(long least) {
        this.least = least;
    }

    static long usualSize(int ranks) {
        return Math.max(FEWEST, Math.min(AMPLE, (long) OF_EACH_RANK * ranks));
    }

    /**
     * Takes the next candidate. The first is the run's start.
     *
     * @param before the records of all ranks before it
     * @param follower tells what the program does next
     */
    void consider(long position, long before, long follower, boolean endsCollective) {
        int candidate = candidates++;
        long rows = before - rowsBefore;
        confirmed = 2 * rows >= least ? positions.size() : confirmed;
        int first = followers.computeIfAbsent(follower, any -> candidate);
        boolean recurs = first < candidate;
        if (rows >= least && (recurs && first <= oldest || rows >= 2 * least && (recurs || endsCollective))) {
            positions.add(position);
            rowsBefore = before;
            followers = new Long2IntOpenHashMap();
            followers.put(follower, candidate);
            oldest = Integer.MAX_VALUE;
        } else if (2 * rows >= least) {
            oldest = Math.min(oldest, first);
        }
    }

    /** The positions of the cuts. */
    long[] chosen() {
        return positions.subList(0, confirmed).toLongArray();
    }
}
