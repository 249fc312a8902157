package org.commglyph.analysis.delays;

import java.util.List;

/**
 * A run that ends with ranks stuck.
 *
 * @param culprits the ranks that hold the others up, ascending; in a deadlock, those of the cycle
 * @param stuck the culprits' first, and then the largest groups
 * @param absent the culprits that are not stuck in MPI themselves
 */
public record Hang(List<Integer> culprits, List<Stuck> stuck, List<Absent> absent) {

    /**
     * Ranks that are at one place, and wait for the same ranks.
     *
     * @param calls each rank's
     * @param waitingFor none if the trace does not tell
     * @param isInferred whether those are only the ranks that such a call has received from before
     * @param nanos how long the first rank has been in it
     */
    public record Stuck(
            List<Integer> ranks, List<Integer> calls, List<Integer> waitingFor, boolean isInferred, long nanos) {}

    /**
     * @param call the innermost that it is still in, or else its last
     * @param isInside whether it is still in that call
     * @param nanos how long nothing has happened on it
     */
    public record Absent(int rank, int call, boolean isInside, long nanos) {}
}
