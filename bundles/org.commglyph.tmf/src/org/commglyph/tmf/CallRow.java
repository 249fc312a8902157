package org.commglyph.tmf;

import java.util.function.Predicate;
import org.commglyph.trace.Trace;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.timestamp.ITmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;

/** Finds a chart's call among the events that have its time. It holds nothing of the store. */
public final class CallRow {
    private final ParallelTrace owner;
    private final ITmfTimestamp time;
    private final Predicate<CallEvent> isSought;

    /** {@code shown} is the chart's trace, which may have other ranks or other clocks than the events. */
    public CallRow(ParallelTrace owner, Trace shown, int call) {
        this.owner = owner;
        if (shown.isByChare()) {
            String row = shown.nameOf(shown.rankOf(call));
            String function = shown.function(call).name();
            time = owner.toShared(shown.calls().start(call));
            isSought = event -> event.getName().equals(function) && event.isInRow(row);
        } else {
            time = owner.toShared(owner.startOf(call, shown.calls().start(call)));
            isSought = event -> event.call() == call;
        }
    }

    /** Its index in the trace or in an experiment that has it; that of its time, if no event stands for the call. */
    public long indexIn(ITmfTrace events, IProgressMonitor monitor) {
        ITmfContext context = events.seekEvent(time);
        try {
            long first = context.getRank();
            for (long index = first; !monitor.isCanceled(); index++) {
                ITmfEvent event = events.getNext(context);
                if (event == null || event.getTimestamp().compareTo(time) > 0) {
                    break;
                }
                if (event.getTrace() == owner && event instanceof CallEvent call && isSought.test(call)) {
                    return index;
                }
            }
            return first;
        } finally {
            context.dispose();
        }
    }
}
