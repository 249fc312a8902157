package org.commglyph.analysis.delays;

import java.util.List;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Stored;

/**
 * A {@link DelayOrigin} that is worth a mark. Times are nanoseconds since the trace's start.
 *
 * @param from when the rank would have come to its step without the delay
 */
@Stored("Straggler")
public record Straggler(int rank, int step, long from, long to) {
    /** The share of the run from which a delay is noticeable: a few pixels, where all of it is shown. */
    private static final double NOTICEABLE = 0.002;

    static List<Straggler> among(List<DelayOrigin> origins, Trace trace) {
        Summary summary = trace.summary();
        return origins.stream()
                .filter(each -> each.isOutlier()
                        && each.call() != Calls.NONE
                        && each.delay() > NOTICEABLE * (summary.end() - summary.start()))
                .map(each -> {
                    long arrival = trace.calls().start(each.call()) - summary.start();
                    return new Straggler(each.rank(), each.step(), Math.max(0, arrival - each.delay()), arrival);
                })
                .toList();
    }
}
