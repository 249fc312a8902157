package org.commglyph.formats;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Collectors;
import org.commglyph.builder.ByChare;
import org.commglyph.builder.Portion;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.digest.DigestFormat;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.formats.migration.Migration;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Disk;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/**
 * A folder of stores, one for each trace. Nothing is ever written beside a trace.
 *
 * @param limit the bytes that the stores of other traces than the last may take with it
 * @param isPrivate whether the folder is closed to other users; if not, the umask and the folder decide who may read
 * @param leastSlab the records of a slab, if not those that suit each trace
 */
public record Stores(Path folder, long limit, boolean isPrivate, OptionalLong leastSlab) {
    private static final long USUAL_LIMIT = 10_000_000_000L;

    /** Reading and analysing take up to so many times a trace's uncompressed size on disk. */
    private static final int ROOM_FACTOR = 5;

    private static final long LEAST_ROOM = 200_000_000;

    interface Work<T> {
        T run() throws IOException;
    }

    /** Writes a store with a stamp. */
    private interface Build {
        void write(Path store, String stamp) throws IOException;
    }

    interface Feed {
        void into(TraceBuilder builder) throws IOException;
    }

    public Stores(Path folder, long limit, boolean isPrivate) {
        this(folder, limit, isPrivate, OptionalLong.empty());
    }

    /** A private folder. */
    public Stores(Path folder) {
        this(folder, USUAL_LIMIT, true);
    }

    /** As COMMGLYPH_CACHE and COMMGLYPH_CACHE_MB say, or else a private folder in the system's place for caches. */
    public static Stores ofUser() throws TraceException {
        String megabytes = Objects.requireNonNullElse(System.getenv("COMMGLYPH_CACHE_MB"), "");
        if (!megabytes.matches("\\d{0,12}")) {
            throw new TraceException("COMMGLYPH_CACHE_MB", "'" + megabytes + "' is not a whole number");
        }
        long limit = megabytes.isEmpty() ? USUAL_LIMIT : 1_000_000 * Long.parseLong(megabytes);
        String chosen = Objects.requireNonNullElse(System.getenv("COMMGLYPH_CACHE"), "");
        return chosen.isEmpty() ? new Stores(usualFolder(), limit, true) : new Stores(Path.of(chosen), limit, false);
    }

    private static Path usualFolder() {
        String system = System.getProperty("os.name", "");
        String caches = System.getenv(system.startsWith("Windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home", "."));
        Path usual = Path.of(home, system.startsWith("Mac") ? "Library/Caches" : ".cache");
        return (caches == null || caches.isEmpty() ? usual : Path.of(caches)).resolve("commglyph");
    }

    public Trace open(TraceSource source, Progress progress) throws TraceException {
        return open(source, Optional.empty(), Portion.WHOLE, progress);
    }

    /**
     * Opens a trace from its store, which is built first if it is missing, damaged or out of date. {@code unit} is the
     * user's choice, for a format that states none.
     */
    public Trace open(TraceSource source, Optional<TimeUnit> unit, Portion portion, Progress progress)
            throws TraceException {

        Progress reading = progress.between(0, 0.7);
        Build build = source.isDigest()
                ? (store, stamp) -> DigestFormat.writeStore(source.file(), store, stamp, Migration::upgrade, progress)
                : building(source, portion, progress, builder -> {
                    if (source.isArchive()) {
                        new ArchivedTrace(source.file(), folder).read(unit, builder, reading);
                    } else {
                        source.format().read(source.file(), unit, builder, reading);
                    }
                });
        return explained(source, () -> open(storeOf(source, portion), stampOf(source, unit), build));
    }

    /** Opens a second store of a trace for which {@link ByChare#appliesTo} holds, with its chares as ranks. */
    public Trace openByChare(TraceSource source, Trace processors, Progress progress) throws TraceException {
        return explained(
                source,
                () -> open(
                        Path.of((processors.isPassing() ? storeOf(source, Portion.WHOLE) : processors.file())
                                .toString()
                                .replaceFirst("\\.store$", ".chares")),
                        Long.toString(processors.checksum()),
                        building(
                                source,
                                Portion.WHOLE,
                                progress,
                                builder -> ByChare.feed(processors, builder, progress.between(0, 0.7)))));
    }

    /** What the names of a trace's files here begin with. */
    static String nameOf(TraceSource source, Portion portion) throws IOException {
        return digest(source.file().toRealPath() + (portion.isWhole() ? "" : portion.toString()));
    }

    /** Opens the store that {@link #open(TraceSource, Progress)} would, but builds it in another way. */
    Trace open(TraceSource source, Progress progress, Feed feed) throws IOException {
        return open(
                storeOf(source, Portion.WHOLE), stamp(source.files()), building(source, Portion.WHOLE, progress, feed));
    }

    private static String stampOf(TraceSource source, Optional<TimeUnit> unit) throws IOException {
        return stamp(source.files()) + unit.map(TimeUnit::symbol).orElse("");
    }

    /** Whether it has a store, which may be out of date. */
    boolean has(TraceSource source) throws IOException {
        return Files.exists(storeOf(source, Portion.WHOLE));
    }

    Path storeOf(TraceSource source, Portion portion) throws IOException {
        return folder.resolve(nameOf(source, portion) + ".store");
    }

    <T> T explained(TraceSource source, Work<T> work) throws TraceException {
        try {
            return work.run();
        } catch (IOException | UncheckedIOException e) {
            throw explain(
                    source,
                    e instanceof IOException checked ? checked : (IOException) Objects.requireNonNull(e.getCause()));
        }
    }

    private TraceException explain(TraceSource source, IOException failure) {
        if (!(failure instanceof Disk.FullException)) {
            return TraceSource.explain(source.file(), failure);
        }
        try {
            long bytes = source.files().stream()
                    .mapToLong(file -> file.toFile().length() * (file.toString().matches(".*(z|z2|zip)") ? 10 : 1))
                    .sum();
            return new TraceException(
                    folder,
                    "too little room for the store: about " + Words.bytes(ROOM_FACTOR * bytes + LEAST_ROOM)
                            + " are needed and " + Words.bytes(folder.toFile().getUsableSpace())
                            + " are free; make room, or name another folder in COMMGLYPH_CACHE");
        } catch (IOException e) {
            return TraceSource.explain(source.file(), e);
        }
    }

    TraceBuilder builderFor(TraceSource source, Portion portion) {
        TraceBuilder builder = new TraceBuilder(folder, source.file(), portion);
        builder.damage().follow(source.file()::toString);
        leastSlab.ifPresent(builder::cutEvery);
        return builder;
    }

    private Build building(TraceSource source, Portion portion, Progress progress, Feed feed) {
        return (store, stamp) -> {
            try (TraceBuilder builder = builderFor(source, portion)) {
                try {
                    feed.into(builder);
                    builder.write(store, source.format().id(), stamp, progress.between(0.7, 1));
                } catch (OutOfMemoryError e) {
                    throw builder.explain(e);
                }
            }
        };
    }

    private Trace open(Path store, String stamp, Build build) throws IOException {
        Cache cache = new Cache(folder);
        String own = String.valueOf(store.getFileName()).replaceFirst("\\..*", "");
        try {
            cache.use(store);
            return Trace.open(store, stamp);
        } catch (IOException | RuntimeException e) {
            prepareFolder();
            cache.shrinkTo(limit, own);
        }
        clearAway(store);
        build.write(store, stamp);
        cache.use(store);
        cache.shrinkTo(limit, own);
        return Trace.open(store, stamp);
    }

    /** Finds out before the work, and not after it, that a folder's sticky bit guards another user's file. */
    static void clearAway(Path outdated) throws IOException {
        try {
            if (Files.exists(outdated) && !Files.isWritable(outdated)) {
                Files.deleteIfExists(outdated);
            }
        } catch (FileSystemException e) {
            throw new TraceException(
                    outdated,
                    "is out of date or unreadable, and only its owner may replace it;"
                            + " name another folder in COMMGLYPH_CACHE");
        }
    }

    void prepareFolder() throws TraceException {
        try {
            Files.createDirectories(folder);
            if (isPrivate) {
                closeToOthers(folder);
            }
            if (!Files.isWritable(folder)) {
                throw new AccessDeniedException(folder.toString());
            }
        } catch (IOException e) {
            throw new TraceException(folder, "cannot write to this folder for stores; name another in COMMGLYPH_CACHE");
        }
    }

    static void closeToOthers(Path folder) {
        try {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        } catch (IOException | UnsupportedOperationException e) {
            // The file system has no such permissions, or the folder is another user's and so shared on purpose.
        }
    }

    /** Of some files' names, sizes and times. */
    static String stamp(List<Path> files) {
        // A large run has many thousands, and a parallel file system is slow to answer for each.
        return digest(files.parallelStream()
                .map(file -> file.getFileName() + " " + Stamp.of(file) + "\n")
                .collect(Collectors.joining()));
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }
}
