package org.commglyph.analysis.patterns;

import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.trace.Ends;

/** The messages of one direction of a round, with their formula. */
record Part(Fit fit, int[] messages) {
    static Part of(Direct formula, int[] ids, Ends ends) {
        return new Part(Fit.of(formula, Pairs.of(ids, ends)), ids);
    }
}
