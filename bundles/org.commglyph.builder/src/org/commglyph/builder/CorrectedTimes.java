package org.commglyph.builder;

import java.util.List;
import java.util.LongSummaryStatistics;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.Values;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** Corrects the clocks of a whole trace, and writes all that holds times once more. */
record CorrectedTimes(Trace trace, Scratch scratch) {
    /** Returns what was done. */
    Clocks writeTo(Sink store, Repair repair, Progress progress) {
        Synchroniser.Result result = Synchroniser.of(repair, records(), progress);
        result.correction().ifPresent(correction -> write(correction, store.within(Trace.CORRECTED)));
        return result.clocks();
    }

    /** With what {@link ClockBounds} asks of receives, their sends, and collectives. */
    private Records records() {
        Actions actions = trace.actions();
        Messages messages = trace.messages();
        Records records = new Records(trace.stored().ints("ranks.firstAction"), scratch);
        Workers.inRanges(trace.ranks(), Workers.ranksFor(trace.ranks()), (first, end) -> {
            for (int rank = first; rank < end; rank++) {
                for (int action = actions.first(rank); action < actions.first(rank + 1); action++) {
                    Program.Kind kind = actions.kind(action);
                    records.owners.set(action, rank);
                    records.kinds.set(action, kind.ordinal());
                    records.partners.set(action, Records.NONE);
                    if (kind == Program.Kind.COLLECTIVE) {
                        records.address(
                                action,
                                actions.root(action),
                                actions.communicator(action),
                                actions.side(action),
                                actions.contribution(action));
                        records.calls.set(action, actions.call(action));
                        records.paths.set(action, actions.path(action));
                        records.completions.set(action, actions.recordedCompletion(action));
                    } else if (kind.hasMessage()) {
                        int message = actions.message(action);
                        records.times.set(
                                action, kind.sends() ? messages.sendTime(message) : messages.receiveTime(message));
                        records.partners.set(action, messages.send(message));
                        records.peers.set(
                                action,
                                messages.evidence(message) == Messages.Evidence.RECORDED
                                        ? messages.sender(message)
                                        : Records.INFERRED);
                    }
                }
            }
        });
        return records;
    }

    private void write(Correction correction, Sink store) {
        Calls calls = trace.calls();
        LongColumn starts = scratch.longs(calls.count());
        LongColumn ends = scratch.longs(calls.count());
        Workers.inRanges(
                trace.locations().count(), Workers.ranksFor(trace.locations().count()), (first, end) -> {
                    for (int location = first; location < end; location++) {
                        int rank = trace.locations().rank(location);
                        for (int call = calls.first(location), last = calls.first(location + 1); call < last; call++) {
                            starts.set(call, correction.apply(rank, calls.start(call)));
                            ends.set(call, correction.apply(rank, calls.end(call)));
                        }
                    }
                });
        Sections all = trace.stored();
        new SortedCalls(
                        all.ints("locations.firstCall"),
                        starts,
                        ends,
                        all.ints("calls.path"),
                        all.ints("calls.up"),
                        scratch.ints(),
                        call -> call,
                        scratch)
                .writeTimes(store);

        // An end with no action has the time of the other end, and so its clock.
        Messages messages = trace.messages();
        LongColumn sent = scratch.lazyLongs(
                messages.count(),
                Values.of(each -> correction.apply(
                        messages.send(each) == Actions.NONE ? messages.receiver(each) : messages.sender(each),
                        messages.sendTime(each))));
        LongColumn received = scratch.lazyLongs(
                messages.count(),
                Values.of(each -> correction.apply(
                        messages.receive(each) == Actions.NONE ? messages.sender(each) : messages.receiver(each),
                        messages.receiveTime(each))));
        Samples samples = trace.samples();
        LongColumn sampled = scratch.lazyLongs(
                samples.count(),
                Values.of(each -> samples.location(each) < 0
                        ? samples.time(each)
                        : correction.apply(trace.locations().rank(samples.location(each)), samples.time(each))));
        store.column("messages.sendTime", sent);
        store.column("messages.receiveTime", received);
        store.column("samples.time", sampled);

        // The trace lasts from its first corrected call, message or sample to its last.
        LongSummaryStatistics times = new LongSummaryStatistics();
        for (LongColumn column : List.of(starts, ends, sent, received, sampled)) {
            for (int at = 0; at < column.size(); at++) {
                times.accept(column.get(at));
            }
        }
        Summary own = trace.summary();
        store.put(
                "summary",
                new Summary(
                        own.provenance(),
                        own.ranks(),
                        own.events(),
                        times.getMin(),
                        times.getMax(),
                        own.bytes(),
                        own.damage()));
    }
}
