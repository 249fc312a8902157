package org.commglyph.chart;

import org.commglyph.analysis.steps.Operations;
import org.commglyph.analysis.steps.Steps;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;

/**
 * What a row has at a position on the time axis. Each id may be its kind's NONE.
 *
 * @param location only in physical time
 * @param call the operation's, or in physical time the innermost one; in a lane, that of its depth
 * @param path the call's, or in a lane that of a caller which has no call
 */
record Spot(int rank, int location, int call, int path, int operation) {
    /** The row exists. */
    static Spot at(Scene scene, double row, double position) {
        Trace trace = scene.trace();
        Steps steps = scene.run().steps();
        int rank = scene.rows().rank((int) row);
        int location = scene.frame().isLogical() ? ThreadRows.NONE : new ThreadRows(scene).locationAt(row);
        int next = steps.firstFrom(rank, (int) position);
        boolean isThere = scene.frame().isLogical()
                && position >= 0
                && next < steps.operations().first(rank + 1)
                && steps.of(next) == (int) position;
        int call = isThere
                ? trace.actions().call(steps.operations().firstAction(next))
                : location == ThreadRows.NONE
                        ? Calls.NONE
                        : trace.calls().at(location, scene.origin() + (long) position);
        int path = scene.rows()
                .lane((int) row)
                .map(lane -> lane.pathOf(trace, call))
                .orElse(trace.calls().path(call));
        return new Spot(
                rank,
                location,
                Lane.callOn(path, trace.calls(), call),
                path,
                isThere && path == trace.calls().path(call) ? next : Operations.NONE);
    }
}
