package org.commglyph.analysis.patterns;

import org.commglyph.trace.Messages;

/** The messages of one direction of a round, with their formula. */
record Part(Fit fit, int[] messages) {
    static Part of(Direct formula, int[] ids, Messages messages) {
        return new Part(Fit.of(formula, Pairs.of(ids, messages)), ids);
    }
}
