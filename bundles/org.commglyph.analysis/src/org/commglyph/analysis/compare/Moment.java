package org.commglyph.analysis.compare;

/**
 * When the last rank of a run passes a landmark.
 *
 * @param time by rank 0's clock
 * @param step the first logical step after it
 */
public record Moment(long time, int step) {}
