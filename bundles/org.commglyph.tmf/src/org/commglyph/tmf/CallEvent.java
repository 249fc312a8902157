package org.commglyph.tmf;

import java.util.stream.IntStream;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;
import org.eclipse.tracecompass.tmf.core.event.ITmfEventField;
import org.eclipse.tracecompass.tmf.core.event.TmfEvent;
import org.eclipse.tracecompass.tmf.core.event.TmfEventField;
import org.eclipse.tracecompass.tmf.core.event.TmfEventType;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;

/** A call as an event of Trace Compass. It holds nothing of the store. */
public final class CallEvent extends TmfEvent {
    private final int call;
    private final CallSite site;
    /** What a call stack needs. The depth counts from 1. */
    record Frame(String process, int rank, String thread, int location, int depth, long end) {}

    private final Frame frame;

    CallEvent(ITmfTrace owner, long index, Trace trace, int call, ITmfEventField[] fields) {
        super(
                owner,
                index,
                TmfTimestamp.fromNanos(trace.calls().start(call)),
                new TmfEventType(trace.function(call).name(), null),
                new TmfEventField(ITmfEventField.ROOT_FIELD_ID, null, fields));
        this.call = call;
        Calls calls = trace.calls();
        site = trace.definitions().siteOf(calls.path(call));
        int location = calls.location(call);
        int rank = trace.locations().rank(location);
        int thread = location - trace.locations().first(rank);
        int depth = (int)
                IntStream.iterate(call, up -> up != Calls.NONE, calls::parent).count();
        frame = new Frame(
                // The flame chart sorts by name.
                ("rank %0" + Integer.toString(trace.ranks() - 1).length() + "d").formatted(rank),
                rank,
                (thread + " " + trace.locations().name(location)).strip(),
                location,
                depth,
                calls.end(call));
    }

    /** Its id in the trace whose ranks are processes or processors. */
    public int call() {
        return call;
    }

    public CallSite site() {
        return site;
    }

    Frame frame() {
        return frame;
    }
}
