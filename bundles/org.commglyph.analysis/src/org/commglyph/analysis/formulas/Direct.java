package org.commglyph.analysis.formulas;

/** A formula of one piece, which describes each pair of ranks at most once. */
public sealed interface Direct extends Formula permits Shift, Restricted, GridShift, Transpose, Rooted, Within {
    /** As a target: the rank does not send. */
    int NOBODY = -1;

    boolean describes(int sender, int receiver);

    /** Whether a message of a ring passes the end of its group. */
    default boolean wraps(int sender, int receiver) {
        return false;
    }

    /** How many pairs it describes. */
    long messages();

    Pairs pairs();
}
