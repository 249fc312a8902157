package org.commglyph.trace.build;

/** The ranks and the time to load of a trace. All ends are included, and times are nanoseconds. */
public record Portion(int firstRank, int lastRank, long from, long to) {
    public static final Portion WHOLE = new Portion(0, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE);

    public boolean isWhole() {
        return firstRank == 0 && lastRank == Integer.MAX_VALUE && from == Long.MIN_VALUE && to == Long.MAX_VALUE;
    }

    public boolean holds(int rank) {
        return rank >= firstRank && rank <= lastRank;
    }

    boolean overlaps(int rank, long start, long end) {
        return holds(rank) && start <= to && end >= from;
    }

    long clamp(long time) {
        return Math.max(from, Math.min(to, time));
    }
}
