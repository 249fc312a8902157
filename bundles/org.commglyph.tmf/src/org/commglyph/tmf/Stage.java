package org.commglyph.tmf;

import org.commglyph.chart.Chart;

/** How far the analysis of a trace has come. */
public sealed interface Stage {
    /** {@code done} runs from 0 to 1. */
    record Working(String task, double done) implements Stage {}

    record Cancelled() implements Stage {}

    record Failed(String reason) implements Stage {}

    record Ready(Shared<Chart> chart) implements Stage {}
}
