package org.commglyph.analysis.profile;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;

/** Calls summed by function. */
public final class CallSums {
    private CallSums() {}

    private static Sums sum(Scope scope, Bins bins, Function<Sums, Consumer<CallWalk>> newSink) {
        return Sums.of(scope.inParts(
                scope.places(), () -> new Sums(scope.functions().count(), bins), (sums, from, to) -> {
                    CallWalk walk = new CallWalk(scope, newSink.apply(sums));
                    IntStream.range(from, to).forEach(place -> walk.walk(scope.rank(place)));
                }));
    }

    /** Exclusive time over time. */
    public static Sums overTime(Scope scope, int most) {
        Bins.Even bins = Bins.Even.over(scope.from(), scope.to(), most);
        return sum(scope, bins, sums -> new Spreader(scope.functions(), sums, bins));
    }

    /** Moves each call's time from its caller's function to its own. */
    private static final class Spreader implements Consumer<CallWalk> {
        private final Functions functions;
        private final Sums sums;
        private final Bins.Even bins;

        /** The bin of the latest call, which the next is likely in. */
        private int bin;

        private long binStart;
        private long binEnd;

        Spreader(Functions functions, Sums sums, Bins.Even bins) {
            this.functions = functions;
            this.sums = sums;
            this.bins = bins;
        }

        @Override
        public void accept(CallWalk batch) {
            for (int at = 0; at < batch.size; at++) {
                add(batch.paths[at], batch.outerPaths[at], batch.starts[at], batch.ends[at]);
            }
        }

        private void add(int path, int outerPath, long start, long end) {
            for (long now = start; now < end; now = binEnd) {
                if (now < binStart || now >= binEnd) {
                    bin = bins.of(now);
                    binStart = bins.start(bin);
                    binEnd = bins.start(bin + 1);
                }
                long nanos = Math.min(end, binEnd) - now;
                if (path != Scope.OUT) {
                    sums.increase(functions.of(path), bin, nanos);
                }
                if (outerPath != Scope.OUT) {
                    sums.increase(functions.of(outerPath), bin, -nanos);
                }
            }
        }
    }

    /** The calls that begin in the window, by their whole durations. */
    public static Sums byDuration(Scope scope) {
        Calls calls = scope.trace().calls();
        Functions functions = scope.functions();
        return sum(scope, Bins.Growing.DURATIONS, sums -> batch -> {
            // A call that is under way at the window's start has a batch of its own.
            boolean begins = batch.first != Calls.NONE && calls.start(batch.first) >= scope.from();
            for (int at = 0; begins && at < batch.size; at++) {
                if (batch.paths[at] != Scope.OUT) {
                    long nanos = (batch.ends[at] < scope.to() ? batch.ends[at] : calls.end(batch.first + at))
                            - batch.starts[at];
                    sums.add(functions.of(batch.paths[at]), Bins.Growing.DURATIONS.of(nanos), nanos, batch.first + at);
                }
            }
        });
    }
}
