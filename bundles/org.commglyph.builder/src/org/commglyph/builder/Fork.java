package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * A builder for some ranks of another's trace, which one core decodes straight into a shard of the store. It has the
 * communicators and the series of the whole, under the same ids, and the samples of its locations.
 *
 * @param firstLocation that of the whole which is the builder's 0
 */
public record Fork(TraceBuilder builder, int firstRank, int endRank, int firstLocation, int locations) {
    /** Gives a fork the events of its locations. */
    public interface Decoder {
        void decode(Fork fork, Progress progress) throws IOException;
    }

    /**
     * Has the ranks from one up to another decoded on all cores. The locations must be in the order of their ranks, and
     * get their calls and records in no other way.
     *
     * @param bytesOf a rank's input. A block ends only after a rank that has some.
     */
    public static void decode(
            TraceBuilder whole, int from, int to, IntToLongFunction bytesOf, Decoder decoder, Progress progress)
            throws IOException {
        IntArrayList bounds = IntArrayList.of(from);
        long bytes = 0;
        for (int rank = from; rank < to; rank++) {
            bytes += bytesOf.applyAsLong(rank);
            if (bytes >= whole.blockBytes() || rank + 1 == to) {
                bounds.add(rank + 1);
                bytes = 0;
            }
        }
        Blocks into = whole.blocks();
        int count = bounds.size() - 1;
        Buckets samples = whole.samples()
                .sortedBy(
                        count,
                        location -> location < 0
                                ? 0
                                : Search.first(1, count, at -> bounds.getInt(at) > whole.timelines.rank(location)) - 1,
                        whole.scratch);
        IntFunction<Progress> shares = Workers.sharesOf(progress, count);
        List<Block> made = Workers.map(
                count,
                "Reading",
                progress,
                index -> Uncheck.get(() -> {
                    try (TraceBuilder own = whole.fork(bounds.getInt(index), bounds.getInt(index + 1))) {
                        TraceBuilder.Range range = own.range();
                        own.samples()
                                .addAll(
                                        whole.samples(),
                                        IntStream.range(samples.start(index), samples.end(index))
                                                .map(samples::item),
                                        range.firstLocation());
                        decoder.decode(
                                new Fork(
                                        own,
                                        range.firstRank(),
                                        range.endRank(),
                                        range.firstLocation(),
                                        own.timelines.count()),
                                shares.apply(index));
                        own.calls().closeAll(own.latest(), false);
                        return Block.complete(own, Block.writeCalls(own, into), own.byRank(), into, false, own.scratch);
                    }
                }));
        made.forEach(whole::add);
        whole.decoded.addAll(made);
    }

    /** A builder that takes all its events itself, as that of a growing trace does. */
    public static Fork of(TraceBuilder whole) {
        return new Fork(whole, 0, whole.range().ranks(), 0, whole.timelines.count());
    }
}
