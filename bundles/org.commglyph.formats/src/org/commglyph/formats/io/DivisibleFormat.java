package org.commglyph.formats.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.work.Progress;

/** A format whose events lie in files that can be decoded apart, and so on several machines. */
public interface DivisibleFormat extends Format {
    /** A trace's files of events, in the order of their locations. Its definitions have been read. */
    interface Pieces extends AutoCloseable {
        int count();

        /** The files that a piece is decoded from. They need not exist. */
        List<Path> files(int piece);

        /** Gives the builder the pieces from one up to another. */
        void decode(int from, int to, Progress progress) throws IOException;

        /** Adds to a part what has been decoded, but is held back until {@link #finish}. */
        default void keep(Sink part) throws IOException {}

        /** Takes over what {@link #keep} has added to a part, whose calls the builder has from {@code firstCall} on. */
        default void adopt(StoreReader part, int firstCall) throws IOException {}

        /** Follows the last piece. */
        default void finish(Progress progress) throws IOException {}

        @Override
        default void close() {}
    }

    /** Whether its pieces go straight into shards, so that tasks can share its slabs too. */
    default boolean decodesInBlocks() {
        return false;
    }

    Pieces divide(Path entry, TraceBuilder builder) throws IOException;

    @Override
    default void read(Path entry, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress) throws IOException {
        try (Pieces pieces = divide(entry, builder)) {
            pieces.decode(0, pieces.count(), progress.between(0, 0.85));
            pieces.finish(progress.between(0.85, 1));
        }
    }
}
