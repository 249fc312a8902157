package org.commglyph.chart;

import java.util.Optional;
import org.commglyph.analysis.delays.Clocks;

/**
 * How a chart lies among those of other runs, in positions on its time axis.
 *
 * @param zero what its labels count from
 * @param part what is compared; the rest is veiled
 * @param clocks those to draw by, where they correct the ranks' own
 */
public record Alignment(double zero, Span part, Optional<Clocks> clocks) {}
