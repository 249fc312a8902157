package org.commglyph.ui.active;

import java.util.Optional;
import org.commglyph.tmf.LoadedTrace;
import org.commglyph.trace.Window;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;

/**
 * The window and the selection that all of Trace Compass's views share, in the shown trace's own clock. Trace Compass's
 * times differ from that by the offset that the user has applied.
 */
public final class SharedTime {
    private SharedTime() {}

    public static Window selection() {
        return periodOf(TmfTraceManager.getInstance().getCurrentTraceContext().getSelectionRange());
    }

    public static Window window() {
        return periodOf(TmfTraceManager.getInstance().getCurrentTraceContext().getWindowRange());
    }

    /** A time of the shown trace's own clock as Trace Compass has it, in nanoseconds. */
    public static long toShared(long own) {
        return shown().map(trace -> trace.toShared(own).toNanos()).orElse(own);
    }

    /** The reverse of {@link #toShared}. */
    public static long toOwn(long shared) {
        return shown().map(trace -> trace.toOwn(shared)).orElse(shared);
    }

    private static Optional<LoadedTrace> shown() {
        return ActiveTrace.get()
                .map(LoadedTrace.class::cast)
                .or(() -> ActiveTrace.all(LoadedTrace.class).stream().findFirst());
    }

    /** Makes the window that of a run of the active experiment, and selects no stretch. */
    static void showAll(ITmfTrace run) {
        ITmfTrace active = TmfTraceManager.getInstance().getActiveTrace();
        TmfSignalManager.dispatchSignal(
                new TmfSelectionRangeUpdatedSignal(run, run.getStartTime(), run.getStartTime(), active));
        TmfSignalManager.dispatchSignal(new TmfWindowRangeUpdatedSignal(run, run.getTimeRange(), active));
    }

    private static Window periodOf(TmfTimeRange range) {
        return new Window(
                toOwn(range.getStartTime().toNanos()), toOwn(range.getEndTime().toNanos()));
    }
}
