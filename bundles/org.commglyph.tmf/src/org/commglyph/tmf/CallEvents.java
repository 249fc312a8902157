package org.commglyph.tmf;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.CallsByTime;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.event.ITmfEventField;
import org.eclipse.tracecompass.tmf.core.event.TmfEventField;
import org.eclipse.tracecompass.tmf.core.event.aspect.ITmfEventAspect;
import org.eclipse.tracecompass.tmf.core.event.aspect.TmfBaseAspects;
import org.eclipse.tracecompass.tmf.core.event.aspect.TmfContentFieldAspect;

/** Makes a Trace Compass event of a call, when one is asked for. */
final class CallEvents {
    private static final String RANK = "Rank";
    private static final String THREAD = "Thread or chare";
    private static final String DURATION = "Duration (ns)";
    private static final String CALLER = "Called from";

    private static final String TO = "To";
    private static final String FROM = "From";
    private static final String TAG = "Tag";
    private static final String BYTES = "Bytes";
    /** Of a call's peers and tags, so many are listed. */
    private static final int LISTED = 8;

    static final List<ITmfEventAspect<?>> COLUMNS = List.of(
            TmfBaseAspects.getTimestampAspect(),
            new TmfContentFieldAspect(RANK, RANK),
            TmfBaseAspects.getEventTypeAspect(),
            new TmfContentFieldAspect(DURATION, DURATION),
            new TmfContentFieldAspect(TO, TO),
            new TmfContentFieldAspect(FROM, FROM),
            new TmfContentFieldAspect(TAG, TAG),
            new TmfContentFieldAspect(BYTES, BYTES),
            new TmfContentFieldAspect(CALLER, CALLER),
            new TmfContentFieldAspect(THREAD, THREAD));

    private final LoadedTrace owner;
    private final Trace trace;
    private final CallsByTime order;

    CallEvents(LoadedTrace owner, Trace trace) {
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
        Actions actions = trace.actions();
        Messages messages = trace.messages();
        int[] own = actions.ofCall(call);
        long bytes = IntStream.of(own)
                .mapToLong(action -> actions.kind(action).hasMessage()
                        ? messages.bytes(actions.message(action))
                        : actions.kind(action) == Program.Kind.COLLECTIVE
                                ? actions.contribution(action)
                                : Messages.UNKNOWN_SIZE)
                .reduce(Messages.UNKNOWN_SIZE, Messages::addSizes);
        IntStream sends =
                IntStream.of(own).filter(action -> actions.kind(action).sends());
        IntStream receives = IntStream.of(own).filter(action -> actions.kind(action) == Program.Kind.RECEIVE);
        ITmfEventField[] fields = {
            list(TO, sends.map(actions::receiver)),
            list(FROM, receives.map(actions::message).map(messages::sender)),
            list(TAG, actions.messagesOf(own).map(messages::tag).filter(tag -> tag >= 0)),
            new TmfEventField(BYTES, bytes < 0 ? "" : Long.toString(bytes), null),
            new TmfEventField(RANK, trace.locations().rank(location), null),
            new TmfEventField(
                    THREAD,
                    trace.locations().name(location) + trace.definitions().chare(calls.chare(call)),
                    null),
            new TmfEventField(DURATION, calls.end(call) - calls.start(call), null),
            new TmfEventField(
                    CALLER, trace.definitions().callerOf(calls.path(call)).toString(), null)
        };
        return new CallEvent(owner, index, trace, call, fields);
    }

    private static ITmfEventField list(String name, IntStream numbers) {
        int[] all = numbers.distinct().toArray();
        return new TmfEventField(
                name,
                IntStream.of(all).limit(LISTED).mapToObj(Integer::toString).collect(Collectors.joining(", "))
                        + (all.length > LISTED ? ", …" : ""),
                null);
    }
}
