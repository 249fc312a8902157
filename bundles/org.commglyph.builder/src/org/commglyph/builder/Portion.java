package org.commglyph.builder;

import org.commglyph.trace.Window;
import org.commglyph.trace.text.Numbers;

/** The ranks and the time to load of a trace. */
public record Portion(Numbers ranks, Window time) {
    public static final Portion WHOLE = new Portion(Numbers.ALL, Window.ALL);

    public boolean isWhole() {
        return ranks.isAll() && time.isAll();
    }

    public boolean holds(int rank) {
        return ranks.contains(rank);
    }

    /** What is of no rank is in every portion. */
    boolean overlaps(int rank, long start, long end) {
        return (rank < 0 || holds(rank)) && time.overlaps(start, end);
    }
}
