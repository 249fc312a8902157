package org.commglyph.formats.otf1;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commglyph.builder.DamageLog;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DivisibleFormat;
import org.commglyph.formats.io.Head;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Siblings;
import org.commglyph.trace.Damage;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** NAME.otf lists the streams. NAME.STREAM.def and NAME.STREAM.events hold the records, perhaps compressed as .z. */
public final class Otf1Format implements DivisibleFormat {
    private static final Pattern STREAM = Pattern.compile("(?i)\\s*([0-9a-f]{1,8}):([0-9a-f,]+)\\s*");
    private static final String DEFINITIONS = "\\.[0-9a-f]+\\.def(\\.z|" + Siblings.PACKED + ")?";

    private static final String STREAM_FILE = "\\.[0-9a-f]+\\.(def|events)(\\.z|" + Siblings.PACKED + ")?";
    private static final Pattern PIECE = Pattern.compile("(?i)" + STREAM_FILE + "$");

    @Override
    public String id() {
        return "otf1";
    }

    @Override
    public boolean isEntry(Head head) {
        List<String> lines =
                head.text().lines().filter(line -> !line.isBlank()).limit(100).toList();
        return !lines.isEmpty() && lines.stream().allMatch(STREAM.asMatchPredicate());
    }

    @Override
    public boolean isOneFile() {
        return false;
    }

    @Override
    public Optional<String> entryOfPiece(Path file) {
        return Optional.of(".otf").filter(any -> PIECE.matcher(file.toString()).find());
    }

    @Override
    public List<Path> entriesNear(Path file) {
        return Siblings.find(
                        file,
                        Siblings.stem(
                                file, "\\.[0-9a-f]+\\.(def|events|marker|snaps|stats)(\\.z|" + Siblings.PACKED + ")?"),
                        ".otf")
                .stream()
                .toList();
    }

    @Override
    public List<Path> files(Path entry) throws IOException {
        return Stream.concat(Stream.of(entry), Siblings.matching(entry, stem(entry), STREAM_FILE).stream())
                .toList();
    }

    private static String stem(Path entry) {
        return Siblings.stem(entry, "\\.otf");
    }

    @Override
    public Pieces divide(Path entry, TraceBuilder builder) throws IOException {
        Catalog catalog = new Catalog(builder);
        Map<String, List<Long>> streams = readStreams(entry, catalog, builder.damage());
        List<Path> definitions = Siblings.matching(entry, stem(entry), DEFINITIONS);
        if (definitions.isEmpty()) {
            throw new TraceException(
                    entry, "no " + stem(entry) + ".0.def lies beside it; VampirTrace writes it when vtunify has run");
        }
        for (Path file : definitions) {
            Otf1Record.read(file, builder.damage(), Progress.NONE, catalog::define);
        }
        catalog.addLocations();
        return new Streams(entry, Streams.piecesOf(streams, catalog), definitions.get(0), catalog, builder);
    }

    /** The processes of each, by the name of its files. */
    private static Map<String, List<Long>> readStreams(Path entry, Catalog catalog, DamageLog damage)
            throws IOException {
        Map<String, List<Long>> streams = new LinkedHashMap<>();
        try (Lines lines = new Lines(entry, Progress.NONE)) {
            while (lines.next()) {
                Matcher line = STREAM.matcher(lines.text());
                if (line.matches()) {
                    List<Long> processes = streams.computeIfAbsent(
                            stem(entry) + "." + line.group(1).toLowerCase(Locale.ROOT), any -> new ArrayList<>());
                    Stream.of(line.group(2).split(","))
                            .filter(id -> !id.isEmpty() && id.length() <= 8)
                            .forEach(id -> processes.add(Long.parseLong(id, 16)));
                    processes.forEach(catalog::declare);
                } else if (!lines.text().isBlank()) {
                    damage.add(Damage.Kind.UNREADABLE_RECORD, lines::position);
                }
            }
        }
        return streams;
    }
}
