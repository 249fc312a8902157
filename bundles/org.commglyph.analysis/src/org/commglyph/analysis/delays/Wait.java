package org.commglyph.analysis.delays;

/**
 * A call that waits from its start on, or from the run's.
 *
 * @param causeCall the call of another rank whose start it waits for
 * @param occurrence that of the message or the collective
 */
public record Wait(WaitKind kind, int call, int rank, long nanos, int causeCall, int causeRank, int occurrence) {}
