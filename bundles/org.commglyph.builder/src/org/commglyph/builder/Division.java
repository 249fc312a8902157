package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** Some ranks in blocks, each of which one core decodes with a {@link Fork}. */
final class Division {
    private final TraceBuilder whole;
    private final Buckets order;
    private final Fork.Decoder decoder;
    private final IntArrayList bounds;

    Division(TraceBuilder whole, Buckets order, int from, int to, IntToLongFunction bytesOf, Fork.Decoder decoder) {
        this.whole = whole;
        this.order = order;
        this.decoder = decoder;
        bounds = IntArrayList.of(from);
        long bytes = 0;
        for (int rank = from; rank < to; rank++) {
            bytes += bytesOf.applyAsLong(rank);
            if (bytes >= whole.blockBytes() || rank + 1 == to) {
                bounds.add(rank + 1);
                bytes = 0;
            }
        }
    }

    void addTo(Progress progress) throws IOException {
        List<Block> made = decode((own, index) -> {}, progress);
        made.forEach(whole::add);
        whole.decoded.addAll(made);
    }

    /**
     * Writes the blocks anew. Their events and their damage have been counted.
     *
     * @param amend is given each block's builder, and the id that its first call has had in the trace
     */
    void repeat(ObjIntConsumer<TraceBuilder> amend, Progress progress) throws IOException {
        int[] firstCalls = new int[whole.decoded.size()];
        Arrays.setAll(
                firstCalls,
                at -> at == 0
                        ? 0
                        : firstCalls[at - 1]
                                + whole.decoded.get(at - 1).header().calls());
        for (Block block : decode((own, index) -> amend.accept(own, firstCalls[index]), progress)) {
            whole.blocks().add(block, whole);
        }
    }

    private List<Block> decode(ObjIntConsumer<TraceBuilder> amend, Progress progress) throws IOException {
        Blocks into = whole.blocks();
        int count = bounds.size() - 1;
        IntColumn places = order.places(whole.timelines.count(), whole.scratch);
        Buckets samples = whole.samples().sortedBy(count, this::blockOf, whole.scratch);
        IntFunction<Progress> shares = Workers.sharesOf(progress, count);
        return Workers.map(
                count,
                "Reading",
                progress,
                index -> Uncheck.get(() -> {
                    int firstRank = bounds.getInt(index);
                    int endRank = bounds.getInt(index + 1);
                    int first = order.start(Math.min(order.keys(), firstRank));
                    int end = order.start(Math.min(order.keys(), endRank));
                    try (TraceBuilder own = whole.fork(
                            firstRank, endRank, IntStream.range(first, end).map(order::item))) {
                        own.samples()
                                .addAll(
                                        whole.samples(),
                                        IntStream.range(samples.start(index), samples.end(index))
                                                .map(samples::item),
                                        location -> places.get(location) - first);
                        decoder.decode(
                                new Fork(own, firstRank, endRank, end - first, at -> order.item(first + at)),
                                shares.apply(index));
                        own.calls().closeAll(own.latest(), false);
                        amend.accept(own, index);
                        return Block.complete(own, Block.writeCalls(own, into), own.byRank(), into);
                    }
                }));
    }

    /** What is of no location goes with the first. */
    private int blockOf(int location) {
        return location < 0
                ? 0
                : Search.first(1, bounds.size() - 1, at -> bounds.getInt(at) > whole.timelines.rank(location)) - 1;
    }
}
