package org.commglyph.formats;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Archives;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Damage;
import org.commglyph.trace.store.Disk;
import org.commglyph.trace.store.Temporary;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/**
 * A trace in an archive, which is unpacked below {@code room} while it is read. Errors name the archive, not that
 * folder.
 */
record ArchivedTrace(Path archive, Path room) {
    private static final int DEPTH = 32;

    void read(Optional<TimeUnit> unit, TraceBuilder builder, Progress progress) throws IOException {
        Path own = Files.createTempDirectory(room, "unpacked").toAbsolutePath().normalize();
        Path unpacked = own.resolve("files");
        try (Temporary lock = new Temporary(own.resolve(Cache.LOCK))) {
            Files.createDirectory(unpacked);
            if (!Archives.unpack(archive, unpacked, progress.between(0, 0.5))) {
                builder.damage().add(Damage.Kind.CUT_SHORT);
            }
            TraceSource inner = TraceSource.inFolder(unpacked, archive, DEPTH);
            if (inner.isArchive()) {
                throw new TraceException(archive, "holds another archive; unpack it first");
            }
            inner.format().read(inner.file(), unit, builder, progress.between(0.5, 1));
        } catch (UncheckedIOException e) {
            throw explain((IOException) Objects.requireNonNull(e.getCause()), unpacked);
        } catch (IOException e) {
            throw explain(e, unpacked);
        } finally {
            PathUtils.deleteDirectory(own);
        }
    }

    private IOException explain(IOException failure, Path unpacked) {
        String inside = String.valueOf(TraceSource.explain(archive, failure).getMessage());
        return inside.startsWith(archive + ":") || failure instanceof Disk.FullException
                ? failure
                : new TraceException(archive, inside.replace(unpacked + File.separator, ""));
    }
}
