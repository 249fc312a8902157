package org.commglyph.ui.active;

import org.commglyph.chart.explore.Period;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;

/** The window and the selection that all of Trace Compass's views share. */
public final class SharedTime {
    private SharedTime() {}

    public static Period selection() {
        return periodOf(TmfTraceManager.getInstance().getCurrentTraceContext().getSelectionRange());
    }

    public static Period window() {
        return periodOf(TmfTraceManager.getInstance().getCurrentTraceContext().getWindowRange());
    }

    private static Period periodOf(TmfTimeRange range) {
        return new Period(range.getStartTime().toNanos(), range.getEndTime().toNanos());
    }
}
