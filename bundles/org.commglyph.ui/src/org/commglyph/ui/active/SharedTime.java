package org.commglyph.ui.active;

import org.commglyph.chart.explore.Period;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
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

    /** Makes the window that of a run of the active experiment, and selects no stretch. */
    static void showAll(ITmfTrace run) {
        ITmfTrace active = TmfTraceManager.getInstance().getActiveTrace();
        TmfSignalManager.dispatchSignal(
                new TmfSelectionRangeUpdatedSignal(run, run.getStartTime(), run.getStartTime(), active));
        TmfSignalManager.dispatchSignal(new TmfWindowRangeUpdatedSignal(run, run.getTimeRange(), active));
    }

    private static Period periodOf(TmfTimeRange range) {
        return new Period(range.getStartTime().toNanos(), range.getEndTime().toNanos());
    }
}
