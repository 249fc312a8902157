package org.commglyph.chart;

/** What runs from left to right. */
public enum TimeAxis {
    /** Steps: step s covers [s, s + 1). */
    LOGICAL,
    /** Nanoseconds since the trace's start, by the clocks as recorded. */
    PHYSICAL
}
