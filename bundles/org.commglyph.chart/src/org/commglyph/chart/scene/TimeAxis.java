package org.commglyph.chart.scene;

import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.display.draw.Span;

/** What runs from left to right. */
public enum TimeAxis {
    /** Steps: step s covers [s, s + 1). */
    LOGICAL,
    /** Nanoseconds since the trace's start, by the clocks as recorded. */
    PHYSICAL;

    /** The stretch of it that an occurrence spans. */
    public Span extentOf(Run run, int occurrence) {
        Occurrences occurrences = run.patterns().occurrences();
        long zero = run.trace().summary().start();
        return this == LOGICAL
                ? new Span(occurrences.firstStep(occurrence), occurrences.lastStep(occurrence) + 1)
                : new Span(occurrences.start(occurrence) - zero, occurrences.end(occurrence) - zero + 0.5);
    }
}
