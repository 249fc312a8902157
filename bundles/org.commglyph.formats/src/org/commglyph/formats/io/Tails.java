package org.commglyph.formats.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.commglyph.trace.work.Progress;

/** The growing files of a trace, each with the place up to which it has been read. A half-written line waits. */
public final class Tails implements TextFiles, Closeable {
    private record Followed(Tail tail, Lines lines) {}

    private final Map<Path, Followed> files = new HashMap<>();
    private final long limit;

    /** It reads no more than so many bytes of each file. */
    public Tails(long limit) {
        this.limit = limit;
    }

    @Override
    public void read(Path file, Progress progress, Reader reader) throws IOException {
        Followed own = files.computeIfAbsent(file, any -> {
            Tail tail = new Tail(file, limit);
            return new Followed(tail, new Lines(file, tail));
        });
        if (Files.size(file) > own.tail.offset()) {
            own.tail.turn(() -> {
                own.lines.resume(progress);
                reader.read(own.lines);
            });
        }
    }

    public boolean follows(Path file) {
        return files.containsKey(file);
    }

    /** All that has been read. */
    public long bytes() {
        return files.values().stream().mapToLong(each -> each.tail.offset()).sum();
    }

    /** A file that has been replaced or has shrunk. */
    public Optional<Path> replaced() {
        return files.entrySet().stream()
                .filter(each -> !each.getValue().tail.isIntact())
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst();
    }

    @Override
    public void close() throws IOException {
        for (Followed each : files.values()) {
            each.lines.close();
        }
    }
}
