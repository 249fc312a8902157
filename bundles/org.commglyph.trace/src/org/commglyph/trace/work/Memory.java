package org.commglyph.trace.work;

import org.commglyph.trace.text.Words;

/** What to tell a user whose heap is too small. */
public final class Memory {
    /** Events are outside the heap, so ranks decide: a Paje file, the greediest, takes about 300 bytes for each. */
    private static final long BYTES_PER_RANK = 400;

    private static final long BASE_MB = 48;
    /** What is assumed until a trace has declared all its ranks. */
    private static final int MANY_RANKS = 1 << 21;

    /** The heap ran out on a trace whose ranks are known. */
    public static final class Shortage extends OutOfMemoryError {
        private static final long serialVersionUID = 1;
        private final int ranks;

        public Shortage(int ranks) {
            this.ranks = ranks;
        }
    }

    private Memory() {}

    /** {@code option} is what goes before a size to set the heap's. */
    public static String advice(OutOfMemoryError failure, String option) {
        long has = Runtime.getRuntime().maxMemory() >> 20;
        long ranks = failure instanceof Shortage shortage ? shortage.ranks : MANY_RANKS;
        long needs = Long.highestOneBit(2 * Math.max(has * 3 / 2, BASE_MB + (ranks * BYTES_PER_RANK >> 20)) - 1);
        return "out of memory in a heap of " + has + " MB; "
                + (failure instanceof Shortage ? "for " + Words.count(ranks, "rank") + " about " : "up to ")
                + needs + " MB are needed, so use " + option + needs + "m";
    }
}
