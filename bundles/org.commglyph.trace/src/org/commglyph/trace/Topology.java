package org.commglyph.trace;

import java.util.List;
import org.commglyph.trace.store.Stored;

/**
 * The Cartesian topology on which the program has put its ranks, one on each place.
 *
 * @param lengths of its axes, the fastest first, which is MPI's last dimension; none is of one rank
 * @param periodicAxes bit n is set if axis n wraps
 * @param places of each world rank, x + nx * (y + ny * z); not to be changed
 */
@Stored("Topology")
public record Topology(List<Integer> lengths, int periodicAxes, int[] places) {}
