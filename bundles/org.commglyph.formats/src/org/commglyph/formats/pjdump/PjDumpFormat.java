package org.commglyph.formats.pjdump;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DumpWarnings;
import org.commglyph.formats.io.Format;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Texts;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.formats.paje.PajeTracer;
import org.commglyph.trace.work.Progress;

/** Rows of containers, states, links, events and variables, in no order of time. */
public final class PjDumpFormat implements Format {
    private static final int MOST_TYPES = 10_000;
    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.,]*([eE][-+]?\\d+)?");

    @Override
    public String id() {
        return "pjdump";
    }

    @Override
    public boolean isEntry(byte[] head) {
        String text = Texts.of(head);
        return DumpWarnings.areIn(text)
                || text.lines()
                        .limit(50)
                        .flatMap(line -> Row.parse(line).stream())
                        .anyMatch(row -> NUMBER.matcher(row.text(3)).matches()
                                && row.cells().size() >= 5);
    }

    /** The rows that give a producer away may come anywhere. */
    private static PajeTracer producerOf(Path entry, Progress progress) throws IOException {
        PajeTracer producer = PajeTracer.UNKNOWN;
        Set<String> types = new HashSet<>();
        try (Lines lines = new Lines(entry, progress)) {
            while (producer == PajeTracer.UNKNOWN && types.size() < MOST_TYPES && lines.next()) {
                String line = lines.text();
                producer = Row.parse(line)
                                .filter(row -> types.add(row.kind() + row.text(2)))
                                .isPresent()
                        ? PajeTracer.of(line)
                        : producer;
            }
        }
        return producer;
    }

    @Override
    public boolean statesTimeUnit() {
        return false;
    }

    @Override
    public void read(Path entry, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress) throws IOException {
        PajeTracer producer = producerOf(entry, progress.between(0, 0.1));
        try (Lines lines = new Lines(entry, progress.between(0.1, 0.8))) {
            PjDumpReader reader = new PjDumpReader(producer, producer.settleUnit(unit, builder), builder);
            reader.read(lines);
            reader.replay(progress.between(0.8, 1));
        }
    }
}
