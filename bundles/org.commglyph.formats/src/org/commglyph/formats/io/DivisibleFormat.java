package org.commglyph.formats.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.commglyph.builder.Fork;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.work.Progress;

/** A format whose events lie in files that can be decoded apart, and so on several machines. */
public interface DivisibleFormat extends Format {
    /** A trace's files of events, in the order of their locations. Its definitions have been read. */
    interface Pieces extends AutoCloseable {
        int count();

        /** The files that a piece is decoded from. They need not exist. */
        List<Path> files(int piece);

        /** Has the pieces from one up to another decoded by {@link Fork}s. */
        void decode(int from, int to, Progress progress) throws IOException;

        @Override
        default void close() {}
    }

    Pieces divide(Path entry, TraceBuilder builder) throws IOException;

    @Override
    default void read(Path entry, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress) throws IOException {
        try (Pieces pieces = divide(entry, builder)) {
            pieces.decode(0, pieces.count(), progress);
        }
    }
}
