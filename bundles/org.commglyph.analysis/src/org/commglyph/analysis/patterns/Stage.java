package org.commglyph.analysis.patterns;

/** Takes findings in the order of their rounds, joins some, and passes all on to the next stage. */
interface Stage {
    void add(Finding finding);

    /** Passes on what it still holds. */
    void finish();
}
