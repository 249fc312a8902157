package org.commglyph.formats.otf1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.formats.io.Siblings;
import org.commglyph.trace.Damage;
import org.commglyph.trace.work.Progress;

/**
 * The streams' files of events.
 *
 * @param names of each its file's name without ".events"
 * @param definitions the first file of them, which has the global ones
 */
record Streams(Path entry, List<String> names, Path definitions, Catalog catalog, TraceBuilder builder)
        implements DivisibleFormat.Pieces {
    @Override
    public int count() {
        return names.size();
    }

    @Override
    public List<Path> files(int piece) {
        return Stream.concat(events(piece).stream(), Stream.of(definitions)).toList();
    }

    private Optional<Path> events(int piece) {
        return Siblings.find(entry, names.get(piece), ".events")
                .or(() -> Siblings.find(entry, names.get(piece), ".events.z"));
    }

    @Override
    public void decode(int from, int to, Progress progress) throws IOException {
        for (int piece = from; piece < to; piece++) {
            String name = names.get(piece);
            Optional<Path> file = events(piece);
            if (file.isEmpty()) {
                builder.damage().add(Damage.Kind.MISSING_FILE, () -> name + ".events");
            } else {
                Otf1Record.read(
                        file.get(),
                        builder.damage(),
                        progress.of(piece - from, to - from),
                        new Otf1Events(catalog, builder)::perform);
            }
        }
    }
}
