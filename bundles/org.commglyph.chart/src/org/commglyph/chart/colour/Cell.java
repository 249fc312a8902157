package org.commglyph.chart.colour;

import org.commglyph.analysis.Run;
import org.commglyph.order.steps.Moves;
import org.commglyph.trace.Calls;

/** An interval that is about to be coloured. One thread fills it in again and again. */
public final class Cell {
    /** May be {@link Calls#NONE}. */
    public int call;

    public int path;
    /** In logical time; else {@link Moves#NONE}. */
    public int move = Moves.NONE;
    /** These two are set in physical time only. */
    public int location;

    public long time;

    int[] actions(Run run) {
        if (move != Moves.NONE) {
            return run.steps().moves().actions(move);
        }
        return run.trace().actions().ofCall(call);
    }
}
