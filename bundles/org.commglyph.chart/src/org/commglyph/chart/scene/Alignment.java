package org.commglyph.chart.scene;

import org.commglyph.display.draw.Span;

/**
 * How a chart lies among those of other runs, in positions on its time axis.
 *
 * @param zero what its labels count from
 * @param part what is compared; the rest is veiled
 */
public record Alignment(double zero, Span part) {}
