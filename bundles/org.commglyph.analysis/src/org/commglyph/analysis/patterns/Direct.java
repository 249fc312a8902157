package org.commglyph.analysis.patterns;

/** A formula of one piece, which describes each pair of ranks at most once. */
public sealed interface Direct extends Formula permits Shift, Restricted, GridShift, Transpose, Fan, Tree {
    /** As a target: the rank does not send. */
    int NOBODY = -1;

    boolean describes(int sender, int receiver);

    /** How many pairs it describes. */
    long messages();

    Pairs pairs();
}
