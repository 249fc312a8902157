package org.commglyph.formats.paraver;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.Head;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Siblings;
import org.commglyph.formats.io.TextFiles;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Damage;
import org.commglyph.trace.work.Progress;

/** A text file of states, events and messages, as Extrae and Dimemas write it. */
public final class ParaverFormat implements GrowingFormat {
    @Override
    public String id() {
        return "paraver";
    }

    @Override
    public boolean isEntry(Head head) {
        return head.text().stripLeading().regionMatches(true, 0, "#Paraver", 0, "#Paraver".length());
    }

    @Override
    public boolean isOneFile() {
        return false;
    }

    @Override
    public List<Path> entriesNear(Path file) {
        return Siblings.find(file, Siblings.stem(file, "\\.pcf|\\.row"), ".prv").stream()
                .toList();
    }

    @Override
    public List<Path> files(Path entry) {
        return Stream.of(Optional.of(entry), companion(entry, ".pcf"), companion(entry, ".row"))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Path> companion(Path entry, String ending) {
        return Siblings.find(entry, Siblings.stem(entry, "\\.prv"), ending);
    }

    @Override
    public void read(Path entry, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress) throws IOException {
        try (ParaverReader reader = open(entry, builder)) {
            reader.advance(TextFiles.WHOLE, progress.between(0, 0.5));
            reader.finish(progress.between(0.5, 1));
        }
    }

    @Override
    public Reading begin(Path entry, Optional<TimeUnit> unit, TraceBuilder builder) throws IOException {
        return open(entry, builder);
    }

    private static ParaverReader open(Path entry, TraceBuilder builder) throws IOException {
        Optional<Path> pcf = companion(entry, ".pcf");
        Pcf labels = Pcf.read(pcf, builder.damage());
        if (pcf.isEmpty()) {
            builder.damage().add(Damage.Kind.MISSING_LABELS, () -> Siblings.stem(entry, "\\.prv") + ".pcf");
        }
        try (Lines lines = new Lines(entry, Progress.NONE)) {
            builder.damage().follow(lines::position);
            Header header = Header.read(lines, Pcf.rowNames(companion(entry, ".row"), "THREAD"), builder);
            header.placeRanks(Pcf.rowNames(companion(entry, ".row"), "NODE"), builder);
            return new ParaverReader(entry, header, labels, builder);
        }
    }
}
