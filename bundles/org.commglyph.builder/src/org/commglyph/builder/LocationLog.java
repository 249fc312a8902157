package org.commglyph.builder;

import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;

/** Collects the ranks of a trace that is being read, and their threads. */
public final class LocationLog {
    private final Timelines timelines;
    private final DamageLog damage;
    private final Portion portion;
    int ranks;

    LocationLog(Timelines timelines, DamageLog damage, Portion portion) {
        this.timelines = timelines;
        this.damage = damage;
        this.portion = portion;
    }
    /** Declares that there are at least this many ranks. */
    public void declareRanks(long count) throws TraceException {
        if (count > TraceBuilder.MAX_LOCATIONS) {
            throw new TraceException(damage.position(), "more than " + Words.count(TraceBuilder.MAX_LOCATIONS, "rank"));
        }
        ranks = Math.max(ranks, (int) count);
    }
    /** Adds a thread to a rank, whose first is its main thread, and returns its id. */
    public int add(int rank, String name) throws TraceException {
        return define(rank, name, false);
    }
    /** Adds a location that is no thread, but a second stack of states of one. */
    public int addLane(int rank, String name) throws TraceException {
        return define(rank, name, true);
    }

    private int define(int rank, String name, boolean isLane) throws TraceException {
        declareRanks(rank + 1L);
        if (timelines.count() == TraceBuilder.MAX_LOCATIONS) {
            throw new TraceException(
                    damage.position(), "more than " + Words.count(TraceBuilder.MAX_LOCATIONS, "location"));
        }

        return timelines.add(rank, name, isLane);
    }
    /** For a reader that learns a location's rank only at the end. */
    public void setRank(int location, int rank) throws TraceException {
        declareRanks(rank + 1L);
        timelines.setRank(location, rank);
    }

    public int rankOf(int location) {
        return timelines.rank(location);
    }
    /** Whether a rank is loaded. A reader need not read the others. */
    public boolean wants(int rank) {
        return portion.holds(rank);
    }
}
