package org.commglyph.trace.work;

import java.util.Optional;
import org.commglyph.trace.text.Words;

/** What to tell a user whose heap is too small. */
public final class Memory {
    /** Events are outside the heap, so mostly ranks decide: Paje, the greediest, takes about 300 bytes for each. */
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

    /**
     * The lack of memory behind a failure, if any. It comes wrapped from another thread, from a class's initialiser,
     * and when a resource's close throws the JVM's one spare error again.
     */
    public static Optional<OutOfMemoryError> lackBehind(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof OutOfMemoryError lack) {
                return Optional.of(lack);
            }
        }
        return Optional.empty();
    }

    /** {@code option} is what goes before a size to set the heap's. */
    public static String advice(OutOfMemoryError failure, String option) {
        long has = Runtime.getRuntime().maxMemory() >> 20;
        long ranks = failure instanceof Shortage shortage ? shortage.ranks : MANY_RANKS;
        long forRanks = BASE_MB + (ranks * BYTES_PER_RANK >> 20);
        long size = Long.highestOneBit(2 * Math.max(has * 3 / 2, forRanks) - 1);
        return "out of memory in a heap of " + has + " MB; "
                + (failure instanceof Shortage && forRanks > has
                        ? "for " + Words.count(ranks, "rank") + " about " + size + " MB are needed, so use "
                        : "give it more, as with ")
                + option + size + "m";
    }
}
