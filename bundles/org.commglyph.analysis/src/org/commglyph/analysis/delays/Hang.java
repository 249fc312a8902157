package org.commglyph.analysis.delays;

import java.util.List;
import org.commglyph.trace.store.Stored;

/**
 * A run that ends with ranks stuck.
 *
 * @param culprits the ranks that hold the others up, ascending; in a deadlock, those of the cycle
 * @param stuck the nearest to the culprits first, and of those the largest groups
 * @param absent the culprits that are not stuck in MPI themselves
 */
@Stored("Hang")
public record Hang(List<Integer> culprits, List<Stuck> stuck, List<Absent> absent) {
    /** Of the groups that are stuck, and of the absent ranks, a sentence has so many. */
    public static final int SPELT_OUT = 3;

    /**
     * Ranks that are at one place, and wait for the same ranks.
     *
     * @param calls each rank's
     * @param waitingFor none if the trace does not tell
     * @param isInferred whether those are only the ranks that such a call has received from before
     * @param nanos how long the first rank has been in it
     * @param which what tells their collective from the others of its kind; may be empty
     * @param distance over how many ranks they wait for a culprit; 0 if they are culprits
     */
    @Stored("StuckInHang")
    public record Stuck(
            List<Integer> ranks,
            List<Integer> calls,
            List<Integer> waitingFor,
            boolean isInferred,
            long nanos,
            String which,
            int distance) {}

    /**
     * @param call the innermost that it is still in, or else its last
     * @param nanos how long nothing has happened on it
     */
    @Stored("Absent")
    public record Absent(int rank, int call, State state, long nanos) {}

    /** What is known of a rank that does not come. */
    @Stored("AbsentState")
    public enum State {
        /** It is still in its call, or has left that. */
        INSIDE,
        AFTER,
        /** It is still in a collective that its partners have finished. */
        OVERTAKEN,
        /** The trace has only what is unfinished, and it has no such thing. */
        IDLE,
        UNRECORDED
    }
}
