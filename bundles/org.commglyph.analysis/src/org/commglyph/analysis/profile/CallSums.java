package org.commglyph.analysis.profile;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.commglyph.analysis.functions.Functions;
import org.commglyph.trace.Calls;

/** Calls summed by function. */
public final class CallSums {
    private CallSums() {}

    /** Exclusive time over time. */
    public static Sums overTime(Scope scope, int most) {
        Bins.Even bins = Bins.Even.over(scope.from(), scope.to(), most);
        List<Spreader> parts = scope.inParts(
                scope.places(),
                () -> new Spreader(scope, bins),
                (part, from, to) -> IntStream.range(from, to).map(scope::rank).forEach(part::addRank));
        return Sums.of(parts.stream().map(Spreader::sums).toList());
    }

    /** The calls that begin in the window, by their whole durations. */
    public static Sums byDuration(Scope scope) {
        Supplier<Sums> empty = () -> new Sums(scope.functions().count(), Bins.Growing.DURATIONS);
        return Sums.of(scope.inParts(scope.places(), empty, (sums, from, to) -> {
            CallWalk walk = new CallWalk(
                    scope, scope::stretchOf, batch -> addDurations(scope, batch, sums), (batch, row) -> false);
            IntStream.range(from, to).map(scope::rank).forEach(walk::walk);
        }));
    }

    private static void addDurations(Scope scope, CallWalk batch, Sums sums) {
        Calls calls = scope.trace().calls();
        Functions functions = scope.functions();
        long end = batch.stretch.to();
        // A call that is under way at the window's start has a batch of its own.
        boolean begins = batch.first != Calls.NONE && batch.first >= batch.stretch.firstCall();
        for (int at = 0; begins && at < batch.size; at++) {
            if (batch.paths[at] != Scope.OUT) {
                long nanos = (batch.ends[at] < end ? batch.ends[at] : calls.end(batch.first + at)) - batch.starts[at];
                sums.addCall(functions.of(batch.paths[at]), Bins.Growing.DURATIONS.of(nanos), nanos, batch.first + at);
            }
        }
    }
}
