package org.commglyph.cli;

import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.RunPart;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Census;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;

/** What info counts in a trace, or in a part of it. A negative number is unknown. */
record Counts(Census census, long bytes, long unmatchedSends, long unmatchedReceives) {
    private static final long UNKNOWN = -1;

    static Counts of(Trace trace) {
        Census census = Census.of(trace);
        Summary summary = trace.summary();
        return new Counts(
                census,
                census.messages() == 0 ? 0 : summary.bytes(),
                summary.count(Damage.Kind.UNMATCHED_SEND),
                summary.count(Damage.Kind.UNMATCHED_RECEIVE));
    }

    /** A store has only the totals of the input's records, and of the receives that have no send. */
    static Counts of(Trace trace, RunPart part) {
        Counts whole = of(trace);
        Calls calls = trace.calls();
        Samples samples = trace.samples();
        Messages messages = trace.messages();
        IntPredicate isOwn = part.messagesIn(trace);
        Supplier<IntStream> own = () -> IntStream.range(0, messages.count()).filter(isOwn);
        ToLongFunction<Series.Kind> count = kind -> IntStream.range(0, samples.count())
                .filter(each -> samples.series(each).kind() == kind
                        && samples.time(each) >= part.window().from()
                        && samples.time(each) < part.end())
                .count();
        long from = part.window().from();
        long inPart = IntStream.range(0, trace.locations().count())
                .mapToLong(location -> calls.firstFrom(location, part.end()) - calls.firstFrom(location, from))
                .sum();
        long bytes =
                own.get().mapToLong(messages::bytes).reduce(Messages::addSizes).orElse(0);
        IntPredicate isUnreceived = message -> messages.evidence(message) == Messages.Evidence.UNRECEIVED;
        Census census = new Census(
                whole.census.processes(),
                whole.census.threads(),
                UNKNOWN,
                inPart,
                own.get().count(),
                count.applyAsLong(Series.Kind.MARK),
                count.applyAsLong(Series.Kind.TRANSFER),
                whole.census.counters(),
                part.window().to() - from);
        return new Counts(
                census, bytes, own.get().filter(isUnreceived).count(), whole.unmatchedReceives == 0 ? 0 : UNKNOWN);
    }
}
