package org.commglyph.builder;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.order.chares.ChareEvents;
import org.commglyph.order.chares.ChareOrder;
import org.commglyph.order.chares.ChareRounds;
import org.commglyph.order.chares.Reductions;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Chare;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** Restates a Charm++ trace with its chares as ranks. Every call, message and sample is kept. */
public final class ByChare {
    private final Trace trace;
    private final TraceBuilder builder;
    private final ChareEvents events;
    private final Reductions reductions;
    private final ChareOrder order;
    private final int[] functions;

    /** For each message, the record of the end that came first. */
    private final IntColumn firstEnds;

    private ByChare(Trace trace, TraceBuilder builder, Scratch scratch) {
        this.trace = trace;
        this.builder = builder;
        events = new ChareEvents(trace, scratch);
        reductions = new Reductions(trace, scratch);
        order = new ChareOrder(trace, events, new ChareRounds(trace, events, reductions, scratch), scratch);
        functions = IntStream.range(0, trace.definitions().functionCount())
                .map(id -> builder.definitions().define(trace.definitions().function(id)))
                .toArray();
        firstEnds = scratch.ints(trace.messages().count(), message -> Records.NONE);
    }

    /** Whether a trace of processors names chares. */
    public static boolean appliesTo(Trace trace) {
        return trace.definitions().chareCount() > 1 && trace.abridgement().isEmpty();
    }

    public static void feed(Trace processors, TraceBuilder builder, Progress progress) throws TraceException {
        try (Scratch scratch = builder.newScratch()) {
            new ByChare(processors, builder, scratch).feed(progress);
        }
    }

    private void feed(Progress progress) throws TraceException {
        Summary summary = trace.summary();
        builder.describe(summary.provenance());
        trace.habits().forEach(builder::allowFor);
        Purpose.defineIn(builder.definitions());
        builder.clocks = Optional.of(trace.clocks());
        builder.cover(summary.start());
        builder.cover(summary.end());
        List<Chare> chares = events.chares();
        events.arrays().forEach(builder.definitions()::define);
        for (int row = 0; row < events.rows(); row++) {
            progress.count("Sorting by chare", row, events.rows());
            replay(
                    row,
                    builder.locations()
                            .add(
                                    row,
                                    row < chares.size() ? chares.get(row).toString() : "PE " + (row - chares.size())));
        }
        Samples samples = trace.samples();
        for (int sample = 0; sample < samples.count(); sample++) {
            Series series = samples.series(sample);
            builder.samples()
                    .add(
                            chares.size() + trace.locations().rank(samples.location(sample)),
                            samples.time(sample),
                            builder.samples().define(series.name(), series.unit(), series.kind()),
                            samples.value(sample));
        }
        summary.damage().stream()
                .filter(damage -> damage.kind() != Damage.Kind.BACKWARD_MESSAGE)
                .forEach(builder.damage()::add);
    }

    private void replay(int row, int location) throws TraceException {
        Calls calls = trace.calls();
        int handover = Actions.NONE;
        for (int event : events.of(row)) {
            int subject = events.subject(event);
            if (events.kind(event) == ChareEvents.Kind.CAUSE) {
                continue;
            }
            boolean handsOver = events.kind(event) == ChareEvents.Kind.HANDOVER;
            if (handover != Actions.NONE && !(handsOver && reductions.isOneBroadcast(handover, subject))) {
                builder.calls().leave(location, events.time(handover), TraceBuilder.ANY);
                handover = Actions.NONE;
            }
            if (handsOver && handover == Actions.NONE) {
                builder.calls().enterPath(location, events.time(subject), pathOfHandover(subject));
                handover = subject;
            }
            if (events.kind(event) == ChareEvents.Kind.ENTER) {
                builder.calls()
                        .enter(
                                location,
                                calls.start(subject),
                                functions[trace.definitions().functionOf(calls.path(subject))],
                                Definitions.NONE);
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
        int contributor = functions[reductions.contributorTo(message)];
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
        boolean sends = trace.actions().kind(action).sends();
        builder.records().orderBy(order.placeOf(action));
        int record = sends
                ? builder.records().send(location, events.time(action), false, TraceBuilder.ANY, purpose, tag, bytes)
                : builder.records().receive(location, events.time(action), TraceBuilder.ANY, purpose, tag, bytes);
        builder.records().setRoundOfLatest(order.roundOf(message));
        if (firstEnds.get(message) != Records.NONE) {
            builder.amend().pair(record, firstEnds.get(message));
        }
        firstEnds.set(message, record);
    }
}
