package org.commglyph.analysis.delays;

import org.commglyph.trace.Calls;

/**
 * An operation at which a delay starts.
 *
 * @param call the operation's first; may be {@link Calls#NONE}
 * @param isOutlier whether the rank took over twice as long there as the others of its step
 */
public record DelayOrigin(int rank, int step, int operation, int call, long delay, boolean isOutlier) {}
