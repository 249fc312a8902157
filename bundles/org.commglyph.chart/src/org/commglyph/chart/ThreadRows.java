package org.commglyph.chart;

import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;

/** In physical time a rank's row is shared among its threads, if each then has a pixel. Else it shows the first. */
record ThreadRows(Trace trace, Frame frame) {
    static final int NONE = -1;

    /** How many locations the rank's row shows. */
    int count(int rank) {
        int locations = trace.locations().first(rank + 1) - trace.locations().first(rank);
        return frame.isLogical() || frame.rowHeight() < locations ? Math.min(1, locations) : locations;
    }

    /** The location at a position on the rank axis, or {@link #NONE} if that rank has none. */
    int locationAt(double position) {
        int rank = (int) position;
        return count(rank) == 0 ? NONE : trace.locations().first(rank) + (int) ((position - rank) * count(rank));
    }

    /** The position of the middle of a location's row. */
    double middleOf(int location) {
        int rank = trace.locations().rank(location);
        return rank + (count(rank) == 1 ? 0.5 : (location - trace.locations().first(rank) + 0.5) / count(rank));
    }

    /** The same for the location of a rank's action, which may be {@link Actions#NONE}. */
    double middleOf(int rank, int action) {
        int call = action == Actions.NONE || count(rank) <= 1
                ? Calls.NONE
                : trace.actions().call(action);
        return call == Calls.NONE
                ? rank + 0.5 / Math.max(1, count(rank))
                : middleOf(trace.calls().location(call));
    }
}
