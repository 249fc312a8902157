package org.commglyph.formats;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;
import org.commglyph.formats.io.Archives;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Progress;
import org.commglyph.trace.Trace;
import org.commglyph.trace.TraceException;
import org.commglyph.trace.build.ByChare;
import org.commglyph.trace.build.TraceBuilder;

/** A folder of stores, one for each trace. Nothing is ever written beside a trace. */
public record Stores(Path folder) {
    private static final int ARCHIVE_DEPTH = 32;

    private interface Feed {
        void into(TraceBuilder builder) throws IOException;
    }

    /** The folder that COMMGLYPH_CACHE names, or else one in the system's place for caches. */
    public static Stores ofUser() {
        String chosen = System.getenv("COMMGLYPH_CACHE");
        if (chosen != null && !chosen.isEmpty()) {
            return new Stores(Path.of(chosen));
        }
        String system = System.getProperty("os.name", "");
        String caches = System.getenv(system.startsWith("Windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home", "."));
        Path usual = Path.of(home, system.startsWith("Mac") ? "Library/Caches" : ".cache");
        return new Stores((caches == null || caches.isEmpty() ? usual : Path.of(caches)).resolve("commglyph"));
    }

    public Trace open(TraceSource source, Progress progress) throws TraceException {
        return open(source, Optional.empty(), progress);
    }

    /**
     * Opens a trace from its store, which is built first if it is missing, damaged or out of date. {@code unit} is the
     * user's choice, for a format that states none.
     */
    public Trace open(TraceSource source, Optional<TimeUnit> unit, Progress progress) throws TraceException {
        Progress reading = progress.between(0, 0.7);
        return open(source, ".store", unit.map(TimeUnit::symbol).orElse(""), progress, builder -> {
            if (source.isArchive()) {
                readArchive(source.file(), unit, builder, reading);
            } else {
                source.format().read(source.file(), unit, builder, reading);
            }
        });
    }

    /** Opens a second store of a trace for which {@link ByChare#appliesTo} holds, with its chares as ranks. */
    public Trace openByChare(TraceSource source, Trace processors, Progress progress) throws TraceException {
        return open(
                source,
                ".chares",
                "",
                progress,
                builder -> ByChare.feed(processors, builder, progress.between(0, 0.7)));
    }

    private Trace open(TraceSource source, String extension, String choices, Progress progress, Feed feed)
            throws TraceException {
        try {
            Path store = folder.resolve(digest(source.file().toRealPath().toString()) + extension);
            String stamp = stamp(source) + choices;
            try {
                return Trace.open(store, stamp);
            } catch (IOException | RuntimeException e) {
                build(source, feed, store, stamp, progress);
                return Trace.open(store, stamp);
            }
        } catch (UncheckedIOException e) {
            throw TraceSource.explain(source.file(), Objects.requireNonNull(e.getCause()));
        } catch (IOException e) {
            throw TraceSource.explain(source.file(), e);
        }
    }

    private void build(TraceSource source, Feed feed, Path store, String stamp, Progress progress) throws IOException {
        prepareFolder();
        try (TraceBuilder builder = new TraceBuilder(folder)) {
            builder.damage().follow(source.file()::toString);
            feed.into(builder);
            builder.write(store, source.format().id(), stamp, progress.between(0.7, 1));
        }
    }

    private void prepareFolder() throws TraceException {
        try {
            Files.createDirectories(folder);
            if (!Files.isWritable(folder)) {
                throw new AccessDeniedException(folder.toString());
            }
        } catch (IOException e) {
            throw new TraceException(folder, "cannot write to this folder for stores; name another in COMMGLYPH_CACHE");
        }
    }

    private void readArchive(Path archive, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress)
            throws IOException {
        Path unpacked =
                Files.createTempDirectory(folder, "unpacked").toAbsolutePath().normalize();
        try {
            if (!Archives.unpack(archive, unpacked, progress.between(0, 0.5))) {
                builder.damage().add(Damage.Kind.CUT_SHORT);
            }
            TraceSource inner = TraceSource.inFolder(unpacked, archive, ARCHIVE_DEPTH);
            if (inner.isArchive()) {
                throw new TraceException(archive, "holds another archive; unpack it first");
            }
            inner.format().read(inner.file(), unit, builder, progress.between(0.5, 1));
        } catch (IOException e) {
            String inside = String.valueOf(TraceSource.explain(archive, e).getMessage());
            throw inside.startsWith(archive + ":")
                    ? e
                    : new TraceException(archive, inside.replace(unpacked + File.separator, ""));
        } finally {
            PathUtils.deleteDirectory(unpacked);
        }
    }

    /** The names, sizes and times of the trace's files. */
    private static String stamp(TraceSource source) throws IOException {
        StringBuilder stamp = new StringBuilder();
        for (Path file : source.files()) {
            if (Files.exists(file)) {
                BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
                stamp.append(file.getFileName())
                        .append(' ')
                        .append(facts.size())
                        .append(' ');
                stamp.append(facts.lastModifiedTime()).append('\n');
            }
        }
        return digest(stamp.toString());
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }
}
