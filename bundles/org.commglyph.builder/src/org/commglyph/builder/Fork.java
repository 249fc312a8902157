package org.commglyph.builder;

import java.io.IOException;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.work.Progress;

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
        new Division(whole, whole.locationsByRank(whole.scratch), from, to, bytesOf, decoder).addTo(progress);
    }

    /**
     * The same for all ranks, from rows that a reader has kept. The builder may ask for them again while it is written,
     * if its tracer has {@link org.commglyph.trace.Habit#SILENT_WAITS}.
     *
     * @param rowsOf how many a location has
     */
    public static void replay(TraceBuilder whole, IntUnaryOperator rowsOf, Decoder decoder, Progress progress)
            throws IOException {
        Buckets order = whole.locationsByRank(whole.scratch);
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
}
