package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * A builder for some ranks of another's trace, which one core decodes straight into a shard of the store. It has the
 * communicators and the series of the whole, under the same ids, and the samples of its locations.
 *
 * @param inWhole gives each of its locations its id in the whole
 */
public record Fork(TraceBuilder builder, int firstRank, int endRank, int locations, IntUnaryOperator inWhole) {
    /** Gives a fork the events of its locations. */
    public interface Decoder {
        void decode(Fork fork, Progress progress) throws IOException;
    }

    /** Gives a fork the events of one location. */
    public interface Replayer {
        void replay(int location, int inWhole) throws IOException;
    }

    /** Where the whole's locations are in the order of their ranks, that which is 0 here. */
    public int firstLocation() {
        return locations == 0 ? 0 : inWhole.applyAsInt(0);
    }

    public void forEach(Progress progress, Replayer replayer) throws IOException {
        for (int location = 0; location < locations; location++) {
            progress.at("Reading", (double) location / locations);
            replayer.replay(location, inWhole.applyAsInt(location));
        }
    }

    /**
     * Has the ranks from one up to another decoded on all cores. They get their calls and records in no other way.
     *
     * @param bytesOf a rank's input. A block ends only after a rank that has some.
     */
    public static void decode(
            TraceBuilder whole, int from, int to, IntToLongFunction bytesOf, Decoder decoder, Progress progress)
            throws IOException {
        new Division(whole, whole.locationsByRank(), from, to, bytesOf, decoder).addTo(progress);
    }

    /**
     * The same for all ranks, from rows that a reader has kept. The builder may ask for them again while it is written,
     * if its tracer has {@link org.commglyph.trace.Habit#SILENT_WAITS}.
     *
     * @param rowsOf how many a location has
     */
    public static void replay(TraceBuilder whole, IntUnaryOperator rowsOf, Decoder decoder, Progress progress)
            throws IOException {
        Buckets order = whole.locationsByRank();
        if (order.keys() == 0) {
            return;
        }
        IntToLongFunction bytesOf = rank -> {
            long rows = 0;
            for (int place = order.start(rank); place < order.end(rank); place++) {
                rows += rowsOf.applyAsInt(order.item(place));
            }
            return TraceBuilder.BYTES_OF_RECORD * rows;
        };
        Division division = new Division(whole, order, 0, order.keys(), bytesOf, (fork, own) -> {
            // A state may last until the whole trace ends.
            if (whole.earliest() <= whole.latest()) {
                fork.builder.cover(whole.latest());
            }
            decoder.decode(fork, own);
        });
        division.addTo(progress);
        whole.division = Optional.of(division);
    }

    /** Some ranks, in blocks. */
    static final class Division {
        private final TraceBuilder whole;
        private final Buckets order;
        private final Decoder decoder;
        private final IntArrayList bounds;

        private Division(
                TraceBuilder whole, Buckets order, int from, int to, IntToLongFunction bytesOf, Decoder decoder) {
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

        private void addTo(Progress progress) throws IOException {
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
}
