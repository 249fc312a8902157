package org.commglyph.formats.otf2;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.formats.io.Head;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.formats.io.Tracers;
import org.commglyph.trace.work.Progress;

/** NAME.otf2, the anchor, with NAME.def and the folder NAME, which holds LOCATION.evt and LOCATION.def. */
public final class Otf2Format implements DivisibleFormat {
    private static final Pattern PIECE = Pattern.compile("\\d+\\.(evt|def|snap)");

    @Override
    public String id() {
        return "otf2";
    }

    @Override
    public boolean isEntry(Head head) {
        return Anchor.begins(head.bytes());
    }

    @Override
    public boolean isOneFile() {
        return false;
    }

    @Override
    public Optional<String> entryOfPiece(Path file) {
        return Optional.of(".otf2")
                .filter(any -> PIECE.matcher(String.valueOf(file.getFileName())).matches());
    }

    @Override
    public List<Path> entriesNear(Path file) {
        String name = String.valueOf(file.getFileName());
        Path folder = file.getParent();
        if (folder == null || !name.matches(".*\\.(def|evt|snap|marker|thumb)")) {
            return List.of();
        }
        return List.of(file.resolveSibling(Anchor.stem(file) + ".otf2"), Path.of(folder + ".otf2"));
    }

    @Override
    public List<Path> files(Path entry) throws IOException {
        List<Path> files = new ArrayList<>(List.of(entry, Anchor.definitions(entry)));
        if (Files.isDirectory(Anchor.folder(entry))) {
            try (Stream<Path> list = Files.list(Anchor.folder(entry))) {
                list.sorted().forEach(files::add);
            }
        }
        return files;
    }

    @Override
    public boolean readBeginning(
            Path entry, Optional<TimeUnit> unit, long bytes, TraceBuilder builder, Progress progress)
            throws IOException {
        long horizon = divide(entry, builder).decodeBeginning(bytes, progress);
        return builder.goesOnAfter(Math.min(horizon, builder.latest()));
    }

    @Override
    public EventFiles divide(Path entry, TraceBuilder builder) throws IOException {
        Anchor anchor = Anchor.read(entry);
        RecordStream stream = new RecordStream();
        builder.damage().follow(stream::position);
        GlobalDefinitions global = GlobalDefinitions.read(anchor, stream, builder.damage());
        Catalog catalog = new Catalog(global, Creator.of(anchor, global), builder);
        Tracers.describe(builder, catalog.creator() == Creator.EZTRACE ? "EZTrace" : anchor.creator());
        return new EventFiles(anchor, catalog, builder);
    }
}
