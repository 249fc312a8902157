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

        /** Gives the builder, which knows that it grows, the events up to the horizon that it has not had. */
        void catchUp(Progress progress) throws IOException;

        @Override
        default void close() {}
    }

    Reading begin(Path entry, Optional<TimeUnit> unit, TraceBuilder builder) throws IOException;

    @Override
    default boolean readBeginning(
            Path entry, Optional<TimeUnit> unit, long bytes, TraceBuilder builder, Progress progress)
            throws IOException {
        try (Reading reading = begin(entry, unit, builder);
                Tails tails = new Tails(bytes)) {
            reading.advance(tails, progress);
            boolean hasBegun = builder.goesOnAfter(reading.horizon());
            if (hasBegun) {
                reading.catchUp(Progress.NONE);
            }
            return hasBegun;
        }
    }
}
