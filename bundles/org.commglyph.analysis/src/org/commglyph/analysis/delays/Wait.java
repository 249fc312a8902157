package org.commglyph.analysis.delays;

/**
 * A call that waits from its start on, or from the run's. A loop of polls is one wait, of its last call.
 *
 * @param nanos its length, less what only the tracer's pauses cause
 * @param causeCall the call of another rank whose start it waits for
 * @param occurrence that of the message or the collective; negative if it is no pattern's
 * @param isInferred whether only the times say that it waits, or for whom
 */
public record Wait(
        WaitKind kind,
        int call,
        int rank,
        long from,
        long until,
        long nanos,
        int causeCall,
        int causeRank,
        int occurrence,
        boolean isInferred) {}
