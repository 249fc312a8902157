package org.commglyph.formats.io;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.work.Progress;

/** A format that can be read while the tracer still writes it. */
public interface GrowingFormat extends Format {
    /** The reading of one trace, which can go on when its files have grown. */
    interface Reading extends AutoCloseable {
        /** Takes the lines that have come since the last time. */
        void advance(TextFiles files, Progress progress) throws IOException;

        /** The time up to which all ranks are known; {@link Long#MIN_VALUE} while some are not known at all. */
        long horizon();

        /** Whether the records say that the run is over. */
        boolean hasEnded();

        /** Gives the builder itself all that is known so far, and says so, unless that takes a {@link #finish}. */
        default boolean catchUp() throws IOException {
            return false;
        }

        /** Hands over what has been held back: to the builder at the end, and before that to its copies. */
        void finish(TraceBuilder into, Progress progress) throws IOException;

        /** A copy of the builder with all up to the horizon. The caller closes it. */
        default TraceBuilder soFar(TraceBuilder builder, Progress progress) throws IOException {
            TraceBuilder copy = builder.soFar(horizon());
            try {
                finish(copy, progress);
                return copy;
            } catch (IOException | RuntimeException | Error e) {
                copy.close();
                throw e;
            }
        }

        @Override
        default void close() {}
    }

    Reading begin(Path entry, Optional<TimeUnit> unit, TraceBuilder builder) throws IOException;

    @Override
    default Optional<TraceBuilder> readBeginning(
            Path entry, Optional<TimeUnit> unit, long bytes, TraceBuilder builder, Progress progress)
            throws IOException {
        try (Reading reading = begin(entry, unit, builder);
                Tails tails = new Tails(bytes)) {
            reading.advance(tails, progress);
            return reading.horizon() <= builder.earliest()
                    ? Optional.empty()
                    : Optional.of(reading.soFar(builder, Progress.NONE));
        }
    }

    @Override
    default void read(Path entry, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress) throws IOException {
        try (Reading reading = begin(entry, unit, builder)) {
            reading.advance(TextFiles.WHOLE, progress.between(0, 0.8));
            reading.finish(builder, progress.between(0.8, 1));
        }
    }
}
