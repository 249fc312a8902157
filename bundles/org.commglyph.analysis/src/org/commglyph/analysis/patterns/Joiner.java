package org.commglyph.analysis.patterns;

/** Takes candidates in the order of their rounds, joins some, and passes all on to the next joiner. */
interface Joiner {
    void add(Candidate candidate);

    /** Passes on what it still holds. */
    void finish();
}
