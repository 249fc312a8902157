package org.commglyph.order.families;

import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/** Counts how often each rank does each thing, while the ranks are visited one after another. */
public final class Tally {
    private static final int UNEVEN = -1;

    private final IntColumn lastRank;
    private final IntColumn counts;
    /** The count of each rank before the last, if they all agree; 0 while there is none. */
    private final IntColumn earlierCounts;

    private final IntColumn ranks;

    public Tally(Scratch scratch) {
        lastRank = scratch.ints();
        counts = scratch.ints();
        earlierCounts = scratch.ints();
        ranks = scratch.ints();
    }

    /** Counts one more, and returns how many the rank had before. Things are dense ids. */
    public int count(int thing, int rank) {
        while (thing >= counts.size()) {
            lastRank.add(-1);
            counts.add(0);
            earlierCounts.add(0);
            ranks.add(0);
        }
        if (lastRank.get(thing) != rank) {
            earlierCounts.set(thing, isEven(thing) ? counts.get(thing) : UNEVEN);
            counts.set(thing, 0);
            lastRank.set(thing, rank);
            ranks.increase(thing, 1);
        }
        return counts.increase(thing, 1) - 1;
    }

    /** Whether all ranks that do the thing do it equally often. */
    public boolean isEven(int thing) {
        return earlierCounts.get(thing) == 0 || earlierCounts.get(thing) == counts.get(thing);
    }

    /** Whether the ranks that do the thing each do it once. */
    boolean isOnce(int thing) {
        return isEven(thing) && counts.get(thing) == 1;
    }

    int size() {
        return counts.size();
    }

    int ranks(int thing) {
        return ranks.get(thing);
    }
}
