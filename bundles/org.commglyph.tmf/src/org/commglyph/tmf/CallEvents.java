package org.commglyph.tmf;

import java.util.List;
import org.commglyph.trace.Calls;
import org.commglyph.trace.CallsByTime;
import org.commglyph.trace.Trace;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.event.ITmfEventField;
import org.eclipse.tracecompass.tmf.core.event.TmfEvent;
import org.eclipse.tracecompass.tmf.core.event.TmfEventField;
import org.eclipse.tracecompass.tmf.core.event.TmfEventType;
import org.eclipse.tracecompass.tmf.core.event.aspect.ITmfEventAspect;
import org.eclipse.tracecompass.tmf.core.event.aspect.TmfBaseAspects;
import org.eclipse.tracecompass.tmf.core.event.aspect.TmfContentFieldAspect;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;

/** Makes a Trace Compass event of a call, when one is asked for. */
final class CallEvents {
    private static final String RANK = "Rank";
    private static final String THREAD = "Thread or chare";
    private static final String DURATION = "Duration (ns)";
    private static final String CALLER = "Called from";

    static final List<ITmfEventAspect<?>> COLUMNS = List.of(
            TmfBaseAspects.getTimestampAspect(),
            new TmfContentFieldAspect(RANK, RANK),
            TmfBaseAspects.getEventTypeAspect(),
            new TmfContentFieldAspect(DURATION, DURATION),
            new TmfContentFieldAspect(CALLER, CALLER),
            new TmfContentFieldAspect(THREAD, THREAD));

    private final ITmfTrace owner;
    private final Trace trace;
    private final CallsByTime order;

    CallEvents(ITmfTrace owner, Trace trace) {
        this.owner = owner;
        this.trace = trace;
        order = new CallsByTime(trace);
    }

    long before(long time) {
        return order.before(time);
    }

    ITmfEvent at(long index) {
        Calls calls = trace.calls();
        int call = order.at(index);
        int location = calls.location(call);
        ITmfEventField[] fields = {
            new TmfEventField(RANK, trace.locations().rank(location), null),
            new TmfEventField(
                    THREAD,
                    trace.locations().name(location) + trace.definitions().chare(calls.chare(call)),
                    null),
            new TmfEventField(DURATION, calls.end(call) - calls.start(call), null),
            new TmfEventField(
                    CALLER, trace.definitions().callerOf(calls.path(call)).toString(), null)
        };
        TmfEventType type = new TmfEventType(trace.function(call).name(), null);
        return new TmfEvent(
                owner,
                index,
                TmfTimestamp.fromNanos(calls.start(call)),
                type,
                new TmfEventField(ITmfEventField.ROOT_FIELD_ID, null, fields));
    }
}
