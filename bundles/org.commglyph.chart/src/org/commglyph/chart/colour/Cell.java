package org.commglyph.chart.colour;

import org.commglyph.analysis.Run;
import org.commglyph.analysis.steps.Operations;
import org.commglyph.trace.Calls;

/** An interval that is about to be coloured. One thread fills it in again and again. */
public final class Cell {
    /** May be {@link Calls#NONE}. */
    public int call;

    public int path;
    /** In logical time; else {@link Operations#NONE}. */
    public int operation = Operations.NONE;
    /** These two are set in physical time only. */
    public int location;

    public long time;

    int[] actions(Run run) {
        if (operation != Operations.NONE) {
            return run.steps().operations().actions(operation);
        }
        return run.trace().actions().ofCall(call);
    }
}
