package org.commglyph.formats;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.commglyph.trace.store.Temporary;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;

/** A folder of stores as a whole: its size, and its bound. It touches only files that are named as ours are. */
public record Cache(Path folder) {
    private static final String CLAIM = "(\\.-?\\d+)*\\.claim";
    private static final String OF_TASKS = "(store|chares|all-\\d+)\\.chore\\.[\\w.]+|all-\\d+\\.clocks"
            + "|part-\\d{1,7}-of-[1-9]\\d{0,6}(\\.records|\\.slabs)?";
    private static final Pattern KEPT =
            Pattern.compile("[0-9a-f-]{36}\\.((store|chares)(\\.(run|waits|details|summary|delays))?|" + OF_TASKS + ")("
                    + CLAIM + ")?");
    private static final Pattern TEMPORARY = Pattern.compile("(store|scratch)\\d+\\.tmp|unpacked\\d+");

    /** The file in a temporary folder that its process holds. */
    static final String LOCK = "lock";

    /** Other nodes may not see a lock, so only a temporary file that has not changed for so long goes unasked. */
    private static final Duration ABANDONED = Duration.ofHours(1);

    /** A file or a folder. */
    public record Entry(Path path, long bytes, Instant used, boolean isTemporary) {
        /** Whether it is a task's part, chore or claim. */
        boolean isOfTasks() {
            return String.valueOf(path.getFileName()).matches("[^.]+\\.(" + OF_TASKS + "|.*" + CLAIM + ")");
        }

        /** What the names of all files of its trace begin with. */
        String trace() {
            return String.valueOf(path.getFileName()).replaceFirst("\\..*", "");
        }
    }

    /** The least recently used first. */
    public List<Entry> entries() throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
            for (Path path : paths) {
                String name = String.valueOf(path.getFileName());
                boolean isTemporary = TEMPORARY.matcher(name).matches();
                if (isTemporary || KEPT.matcher(name).matches()) {
                    describe(path, isTemporary).ifPresent(entries::add);
                }
            }
        }
        // A store needs its shards, so all the files of a trace count as used when any was.
        Map<String, Instant> used = entries.stream()
                .collect(Collectors.toMap(Entry::trace, Entry::used, BinaryOperator.maxBy(Comparator.naturalOrder())));
        entries.sort(Comparator.<Entry, Instant>comparing(entry -> used.getOrDefault(entry.trace(), entry.used))
                .thenComparing(Entry::used));
        return entries;
    }

    /** Empty if another process has just deleted it. */
    private static Optional<Entry> describe(Path path, boolean isTemporary) {
        try {
            BasicFileAttributes facts = Files.readAttributes(path, BasicFileAttributes.class);
            long bytes = facts.isDirectory() ? PathUtils.sizeOfDirectory(path) : facts.size();
            return Optional.of(new Entry(
                    path,
                    bytes,
                    (isTemporary ? facts.lastModifiedTime() : facts.lastAccessTime()).toInstant(),
                    isTemporary));
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    /** Marks a store as used now. The time of its last change vouches for it, so that stays. */
    void use(Path store) {
        try {
            Files.getFileAttributeView(store, BasicFileAttributeView.class)
                    .setTimes(null, FileTime.from(Instant.now()), null);
        } catch (IOException e) {
            // It is absent or another user's, and then only goes earlier.
        }
    }

    /**
     * Deletes what dead processes left, and the least recently used stores until the rest fit.
     *
     * @param spared the beginning of the names that stay in any case
     */
    void shrinkTo(long limit, String spared) throws IOException {
        List<Entry> entries = entries();
        long bytes = entries.stream()
                .filter(entry -> !entry.isTemporary)
                .mapToLong(Entry::bytes)
                .sum();
        for (Entry entry : entries) {
            boolean goes = entry.isTemporary
                    ? entry.used.isBefore(Instant.now().minus(ABANDONED)) && !isInUse(entry)
                    : bytes > limit && !entry.trace().equals(spared);
            if (goes && FileUtils.deleteQuietly(entry.path.toFile()) && !entry.isTemporary) {
                bytes -= entry.bytes;
            }
        }
    }

    /** Deletes all but what living processes are writing. */
    public void clear() throws IOException {
        long refused = 0;
        for (Entry entry : entries()) {
            if (!isInUse(entry) && !FileUtils.deleteQuietly(entry.path.toFile()) && Files.exists(entry.path)) {
                refused++;
            }
        }
        if (refused > 0) {
            throw new TraceException(folder, "permission denied to delete " + Words.count(refused, "file"));
        }
    }

    private static boolean isInUse(Entry entry) {
        return entry.isTemporary
                && Temporary.isHeld(Files.isDirectory(entry.path) ? entry.path.resolve(LOCK) : entry.path);
    }
}
