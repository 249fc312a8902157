package org.commglyph.analysis.patterns;

import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/**
 * An exception to a pattern, over all its occurrences.
 *
 * @param step where it first happens
 */
public record Deviant(Deviation deviation, int times, int step) {
    /** "rank 9 does not send to 10 (3 times, from step 4)". */
    public String describe(Trace trace) {
        return deviation.describe(trace) + (times == 1 ? " (step " : " (" + Words.count(times) + " times, from step ")
                + step + ")";
    }
}
