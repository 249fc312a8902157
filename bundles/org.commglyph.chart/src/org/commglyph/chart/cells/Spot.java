package org.commglyph.chart.cells;

import org.commglyph.chart.scene.Lane;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.ThreadRows;
import org.commglyph.order.steps.Moves;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;

/**
 * What a row has at a position on the time axis. Each id may be its kind's NONE.
 *
 * @param location only in physical time
 * @param call the move's, or in physical time the innermost one; in a lane, that of its depth
 * @param path the call's, or in a lane that of a caller which has no call
 */
public record Spot(int rank, int location, int call, int path, int move) {
    /** The row exists. */
    public static Spot at(Scene scene, double row, double position) {
        Trace trace = scene.trace();
        Steps steps = scene.run().steps();
        int rank = scene.rows().rank((int) row);
        int location = scene.frame().isLogical() ? ThreadRows.NONE : new ThreadRows(scene).locationAt(row);
        int next = steps.firstFrom(rank, (int) position);
        boolean isThere = scene.frame().isLogical()
                && position >= 0
                && next < steps.moves().first(rank + 1)
                && steps.of(next) == (int) position;
        int call = isThere
                ? trace.actions().call(steps.moves().firstAction(next))
                : location == ThreadRows.NONE ? Calls.NONE : trace.calls().at(location, scene.zero() + (long) position);
        int path = scene.rows()
                .lane((int) row)
                .map(lane -> lane.pathOf(trace, call))
                .orElse(trace.calls().path(call));
        return new Spot(
                rank,
                location,
                Lane.callOn(path, trace.calls(), call),
                path,
                isThere && path == trace.calls().path(call) ? next : Moves.NONE);
    }
}
