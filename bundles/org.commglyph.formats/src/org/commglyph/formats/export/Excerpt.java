package org.commglyph.formats.export;

import java.math.BigDecimal;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.formats.paje.Envelope;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Numbers;

/**
 * A window of a trace, with all its ends included. Calls are cut to it, and a message is in it if both its ends are.
 *
 *
 * @param chosen the messages that are in it whatever their times, in place of that rule
 */
public record Excerpt(Trace trace, Window window, Optional<IntPredicate> chosen, Kept kept) {
    /** What of the window is written: the ranks, the calls by their paths, and the messages among those ranks. */
    public record Kept(IntPredicate ranks, IntPredicate paths, IntPredicate messages) {
        public static final Kept ALL = new Kept(any -> true, any -> true, any -> true);

        public static Kept of(Numbers ranks) {
            return ranks.isAll() ? ALL : new Kept(ranks::contains, ALL.paths, ALL.messages);
        }
    }

    public static Excerpt whole(Trace trace) {
        return new Excerpt(trace, trace.summary().window(), Optional.empty(), Kept.ALL);
    }

    IntStream ranks() {
        return IntStream.range(0, trace.ranks()).filter(kept.ranks);
    }

    IntStream locations() {
        return ranks().flatMap(rank ->
                IntStream.range(trace.locations().first(rank), trace.locations().first(rank + 1)));
    }

    /** A call that only touches the window is left out, unless it takes no time. */
    IntStream calls(int location) {
        Calls calls = trace.calls();
        return IntStream.range(calls.first(location), calls.firstFrom(location, window.to() + 1))
                .filter(call -> kept.paths.test(calls.path(call)))
                .filter(call -> calls.end(call) >= window.from()
                        && (start(call) < end(call) || calls.start(call) == calls.end(call)));
    }

    long start(int call) {
        return Math.max(window.from(), trace.calls().start(call));
    }

    long end(int call) {
        return Math.min(window.to(), trace.calls().end(call));
    }

    /** A message that was never received has no second end to write. */
    boolean hasMessage(int message) {
        Messages messages = trace.messages();
        return messages.evidence(message) != Messages.Evidence.UNRECEIVED
                && isSent(message)
                && holds(
                        messages.receiver(message), chosen.isPresent() ? window.from() : messages.receiveTime(message));
    }

    /** One that is sent in the window, and never received. */
    boolean hasLost(int message) {
        Messages messages = trace.messages();
        return messages.evidence(message) == Messages.Evidence.UNRECEIVED
                && isSent(message)
                && holds(messages.receiver(message), window.from());
    }

    private boolean isSent(int message) {
        Messages messages = trace.messages();
        return kept.messages.test(message)
                && (chosen.isPresent()
                        ? chosen.get().test(message) && holds(messages.sender(message), window.from())
                        : holds(messages.sender(message), messages.sendTime(message)));
    }

    /** The times that its containers must live through: the window, and the ends of the chosen messages. */
    LongSummaryStatistics life() {
        LongSummaryStatistics times = LongStream.of(window.from(), window.to()).summaryStatistics();
        Messages messages = trace.messages();
        for (int message = 0; chosen.isPresent() && message < messages.count(); message++) {
            if (hasMessage(message) || hasLost(message)) {
                times.accept(messages.sendTime(message));
                times.accept(messages.receiveTime(message));
            }
        }
        return times;
    }

    IntStream messages() {
        return IntStream.range(0, trace.messages().count()).filter(this::hasMessage);
    }

    /** Those of no location are in every range of ranks. */
    IntStream samples() {
        Samples samples = trace.samples();
        return IntStream.range(0, samples.count())
                .filter(each -> samples.time(each) >= window.from() && samples.time(each) <= window.to())
                .filter(each -> samples.location(each) == Samples.NONE
                        || holds(trace.locations().rank(samples.location(each)), window.from()));
    }

    private boolean holds(int rank, long time) {
        return kept.ranks.test(rank) && time >= window.from() && time <= window.to();
    }

    /** The location of a message's end: that of its call, or else the rank's main thread. */
    int locationOf(int message, boolean ofSend) {
        Messages messages = trace.messages();
        int action = ofSend ? messages.send(message) : messages.receive(message);
        int call = action == Actions.NONE ? Calls.NONE : trace.actions().call(action);
        return call == Calls.NONE
                ? trace.locations().first(ofSend ? messages.sender(message) : messages.receiver(message))
                : trace.calls().location(call);
    }

    boolean isMainThread(int location) {
        return location == trace.locations().first(trace.locations().rank(location));
    }

    /** "rank-3" for a main thread, and "rank-3 thread 1" for the others; "0", the root, for no location. */
    String containerOf(int location) {
        if (location == Samples.NONE) {
            return "0";
        }
        int rank = trace.locations().rank(location);
        return "rank-" + rank
                + (isMainThread(location)
                        ? ""
                        : " thread " + (location - trace.locations().first(rank)));
    }

    /** Whether a sample is of a moment, and not a variable's value. */
    boolean isMark(int sample) {
        Series.Kind kind = trace.samples().series(sample).kind();
        return kind == Series.Kind.MARK || kind == Series.Kind.TRANSFER;
    }

    Envelope envelope(int message) {
        return new Envelope(trace.messages().bytes(message), trace.messages().tag(message));
    }

    static String seconds(long nanos) {
        return BigDecimal.valueOf(nanos, 9).toPlainString();
    }

    /** Without an exponent; 0 for what is no number. */
    static String number(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : "0";
    }
}
