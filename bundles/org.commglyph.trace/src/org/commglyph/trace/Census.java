package org.commglyph.trace;

import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Stored;

/**
 * How much of each thing a trace has; if it is abridged, its original.
 *
 * @param transfers one-sided ones
 * @param duration from its first record to its last, by the clocks as recorded
 */
@Stored("Census")
public record Census(
        int processes,
        int threads,
        long events,
        long calls,
        long messages,
        long marks,
        long transfers,
        List<String> counters,
        long duration) {
    public static Census of(Trace trace) {
        Samples samples = trace.samples();
        ToLongFunction<Series.Kind> count = kind -> IntStream.range(0, samples.count())
                .filter(sample -> samples.series(sample).kind() == kind)
                .count();
        Summary recorded = trace.asRecorded().summary();
        return trace.stored()
                .find("census", Census.class)
                .orElseGet(() -> new Census(
                        trace.ranks(),
                        trace.locations().threads(),
                        trace.summary().events(),
                        trace.calls().count(),
                        trace.messages().count(),
                        count.applyAsLong(Series.Kind.MARK),
                        count.applyAsLong(Series.Kind.TRANSFER),
                        samples.allSeries().stream()
                                .filter(series -> series.kind() == Series.Kind.COUNTER)
                                .map(Series::name)
                                .toList(),
                        recorded.end() - recorded.start()));
    }
}
