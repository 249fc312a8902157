package org.commglyph.builder;

import java.util.function.IntUnaryOperator;
import org.commglyph.order.chares.ChareEvents;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;

/** Gives a fork the calls and the messages of its chares. */
final class ChareReplay implements Fork.Replayer {
    private final ByChare chares;
    private final Trace trace;
    private final ChareEvents events;
    private final TraceBuilder builder;

    /** The builder's ids for those of the trace. */
    private final IntUnaryOperator functions;

    ChareReplay(ByChare chares, TraceBuilder builder) {
        this.chares = chares;
        this.builder = builder;
        trace = chares.trace;
        events = chares.events;
        functions = builder.definitions().functionsOf(trace.definitions());
    }

    @Override
    public void replay(int location, int row) throws TraceException {
        Calls calls = trace.calls();
        int handover = Actions.NONE;
        for (int event : events.of(row)) {
            int subject = events.subject(event);
            if (events.kind(event) == ChareEvents.Kind.CAUSE) {
                continue;
            }
            boolean handsOver = events.kind(event) == ChareEvents.Kind.HANDOVER;
            if (handover != Actions.NONE && !(handsOver && chares.reductions.isOneBroadcast(handover, subject))) {
                builder.calls().leave(location, events.time(handover), TraceBuilder.ANY);
                handover = Actions.NONE;
            }
            if (handsOver && handover == Actions.NONE) {
                builder.calls().enterPath(location, events.time(subject), pathOfHandover(subject));
                handover = subject;
            }
            if (events.kind(event) == ChareEvents.Kind.ENTER) {
                int function = functions.applyAsInt(trace.definitions().functionOf(calls.path(subject)));
                builder.calls().enter(location, calls.start(subject), function, Definitions.NONE);
            } else if (events.kind(event) == ChareEvents.Kind.LEAVE) {
                builder.calls().leave(location, calls.end(subject), TraceBuilder.ANY);
            } else {
                record(subject, location);
            }
        }
        if (handover != Actions.NONE) {
            builder.calls().leave(location, events.time(handover), TraceBuilder.ANY);
        }
    }

    private int pathOfHandover(int send) {
        Definitions definitions = builder.definitions();
        int message = trace.actions().message(send);
        int contributor = functions.applyAsInt(chares.reductions.contributorTo(message));
        return definitions.definePath(
                contributor == Definitions.NONE
                        ? Definitions.NONE
                        : definitions.definePath(Definitions.NONE, contributor, Definitions.NONE),
                definitions.define(trace.purposeOf(message).reduces() ? Function.REDUCTION : Function.REDUCTION_RESULT),
                Definitions.NONE);
    }

    private void record(int action, int location) {
        int message = trace.actions().message(action);
        int tag = trace.messages().tag(message);
        int purpose = trace.purposeOf(message).ordinal();
        long bytes = trace.messages().bytes(message);
        builder.records().orderBy(chares.order.placeOf(action));
        int record = trace.actions().kind(action).sends()
                ? builder.records().send(location, events.time(action), false, TraceBuilder.ANY, purpose, tag, bytes)
                : builder.records().receive(location, events.time(action), TraceBuilder.ANY, purpose, tag, bytes);
        builder.records().setRoundOfLatest(chares.order.roundOf(message));
        builder.amend().link(record, message);
    }
}
