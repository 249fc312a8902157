package org.commglyph.analysis.delays;

import org.commglyph.trace.Calls;
import org.commglyph.trace.store.Stored;

/**
 * A move at which a delay starts.
 *
 * @param call the move's first; may be {@link Calls#NONE}
 * @param isOutlier whether the rank took over twice as long there as the others of its step
 */
@Stored("DelayOrigin")
public record DelayOrigin(int rank, int step, int move, int call, long delay, boolean isOutlier) {}
