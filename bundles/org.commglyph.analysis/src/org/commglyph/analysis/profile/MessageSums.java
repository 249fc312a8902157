package org.commglyph.analysis.profile;

import org.commglyph.analysis.functions.Functions;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;

/**
 * Point-to-point messages and their bytes, summed by pattern or by the function at one end.
 *
 * @param received whether they count where they are received, and not where they are sent
 */
public record MessageSums(Scope scope, boolean byPattern, boolean received) {
    private static final int REPORT_EVERY = 1 << 16;

    private interface Sink {
        void add(Sums sums, int message, long time);
    }

    private Sums sum(Bins bins, Sink sink) {
        Messages messages = scope.trace().messages();
        int series = byPattern
                ? scope.run().patterns().all().size()
                : scope.functions().count();
        return Sums.of(scope.inParts(messages.count(), () -> new Sums(series, bins), (sums, from, to) -> {
            for (int message = from; message < to; message++) {
                long time = received ? messages.receiveTime(message) : messages.sendTime(message);
                if (scope.holds(message, received, time)
                        && scope.passesMessage(message)
                        && scope.passesRank(received ? messages.receiver(message) : messages.sender(message))
                        && !(received && messages.evidence(message) == Messages.Evidence.UNRECEIVED)) {
                    sink.add(sums, message, time);
                }
            }
        }));
    }

    private int seriesOf(int message) {
        if (byPattern) {
            return scope.run().patterns().ofMessage(message).index();
        }
        Trace trace = scope.trace();
        int action =
                received ? trace.messages().receive(message) : trace.messages().send(message);
        return action == Actions.NONE
                ? Functions.OUTSIDE
                : scope.functions().of(trace.actions().path(action));
    }

    public Sums overTime(int most) {
        Bins.Even bins = Bins.Even.over(scope.from(), scope.to(), most);
        Messages messages = scope.trace().messages();
        Window window = scope.window();
        return sum(
                bins,
                (sums, message, time) ->
                        sums.add(seriesOf(message), bins.of(window.clamp(time)), messages.bytes(message), message));
    }

    /** For each rank, the known bytes that it sends. */
    public static long[] sentByRank(Scope scope) {
        Messages messages = scope.trace().messages();
        long[] bytes = new long[scope.trace().ranks()];
        for (int message = 0; message < messages.count(); message++) {
            if (message % REPORT_EVERY == 0) {
                scope.report((double) message / messages.count());
            }
            if (scope.holds(message, false, messages.sendTime(message)) && scope.passesMessage(message)) {
                bytes[messages.sender(message)] += Math.max(0, messages.bytes(message));
            }
        }
        return bytes;
    }

    /** Leaves out those of unknown size. */
    public Sums bySize() {
        Messages messages = scope.trace().messages();
        return sum(Bins.Growing.SIZES, (sums, message, time) -> {
            long bytes = messages.bytes(message);
            if (bytes >= 0) {
                sums.add(seriesOf(message), Bins.Growing.SIZES.of(bytes), bytes, message);
            }
        });
    }
}
