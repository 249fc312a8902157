package org.commglyph.trace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.work.Memory;

/**
 * The files beside a store in which results are kept. Each is named by the stem and its ending.
 *
 * @param origin the file that the results come from; whoever may not read it may not read them
 * @param checksum of all that they rest on
 */
public record Annex(Path stem, Path origin, long checksum) {
    public Path fileOf(String ending) {
        return Path.of(stem + "." + ending);
    }

    /** Empty if there are no such results, or they are damaged or of another trace. The caller closes it. */
    public Optional<StoreReader> open(String ending) {
        try {
            return Optional.of(Trace.stamped(new StoreReader(fileOf(ending)), Long.toString(checksum)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public boolean has(String ending) {
        Optional<StoreReader> found = open(ending);
        found.ifPresent(StoreReader::close);
        return found.isPresent();
    }

    /** Writes some results unless they are there. Returns whether they then are. */
    public boolean keep(String ending, Consumer<Sink> results) {
        return has(ending) || write(ending, results);
    }

    /** Returns false with no room or no memory for some results. The next open then finds them again. */
    public boolean write(String ending, Consumer<Sink> results) {
        try (StoreWriter writer =
                new StoreWriter(Objects.requireNonNull(stem.toAbsolutePath().getParent()), origin)) {
            results.accept(writer);
            Trace.writeStamp(writer, Long.toString(checksum));
            writer.commit(fileOf(ending));
            return true;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (e instanceof RuntimeException failure
                    && !(e instanceof UncheckedIOException)
                    && Memory.lackBehind(e).isEmpty()) {
                throw failure;
            }
            return false;
        }
    }
}
