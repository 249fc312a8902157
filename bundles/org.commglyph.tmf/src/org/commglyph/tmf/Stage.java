package org.commglyph.tmf;

import java.util.Optional;
import org.commglyph.chart.Chart;

/** How far the analysis of a trace has come. */
public sealed interface Stage {
    /** The chart, if this is {@link Ready}. */
    default Optional<Shared<Chart>> result() {
        return this instanceof Ready ready ? Optional.of(ready.chart) : Optional.empty();
    }

    /**
     * @param done runs from 0 to 1
     * @param preview the first slabs of a large trace; or else its calls alone, once it has been read
     */
    record Working(String task, double done, Optional<Shared<Chart>> preview) implements Stage {}

    record Cancelled() implements Stage {}

    record Failed(String reason) implements Stage {}

    record Ready(Shared<Chart> chart) implements Stage {}
}
