package org.commglyph.formats.pjdump;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DumpWarnings;
import org.commglyph.formats.io.Format;
import org.commglyph.formats.io.Head;
import org.commglyph.formats.io.Input;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.io.Ranges;
import org.commglyph.formats.io.Texts;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.formats.paje.PajeTracer;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** Rows of containers, states, links, events and variables, in no order of time. */
public final class PjDumpFormat implements Format {
    private static final int MOST_TYPES = 10_000;
    private static final int HEAD_LINES = 50;
    private static final Pattern LATE_KIND = Pattern.compile("[,;\\t] *\"?(" + Row.KINDS + ")\"? *([,;\\t]|$)");
    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.,]*([eE][-+]?\\d+)?");

    @Override
    public String id() {
        return "pjdump";
    }

    @Override
    public boolean isEntry(Head head) {
        String text = head.text();
        return DumpWarnings.areIn(text)
                || hasKindElsewhere(text)
                || text.lines()
                        .limit(HEAD_LINES)
                        .flatMap(line -> Row.parse(line).stream())
                        .anyMatch(row -> NUMBER.matcher(row.text(3)).matches()
                                && row.cells().size() >= 5);
    }

    /** Whether most rows have their kind in another column than the first. A job log has "State" only as a heading. */
    private static boolean hasKindElsewhere(String head) {
        List<String> lines =
                head.lines().filter(line -> !line.isBlank()).limit(HEAD_LINES).toList();
        return lines.stream()
                        .filter(line -> LATE_KIND.matcher(line).find()
                                && Row.parse(line).isEmpty())
                        .count()
                > Math.max(1, lines.size() / 2);
    }

    /** The rows that give a producer away may come anywhere. */
    private static PajeTracer producerOf(Path entry, TraceBuilder builder, Progress progress) throws IOException {
        AtomicReference<PajeTracer> producer = new AtomicReference<>(PajeTracer.UNKNOWN);
        Set<String> types = new HashSet<>();
        try (Lines lines = new Lines(entry, progress)) {
            Ranges.Decoder firstOfType = line -> {
                String type = Row.parse(line.text())
                        .map(row -> row.kind() + row.text(2))
                        .orElse("");
                if (producer.get() == PajeTracer.UNKNOWN
                        && types.size() < MOST_TYPES
                        && !type.isEmpty()
                        && !types.contains(type)) {
                    line.awaitTurn();
                    types.add(type);
                    producer.set(PajeTracer.of(line.text()));
                    if (producer.get() != PajeTracer.UNKNOWN) {
                        lines.skipRest();
                    }
                }
            };
            new Ranges(builder, builder.scratch(), firstOfType).read(lines);
        }
        return producer.get();
    }

    @Override
    public boolean statesTimeUnit() {
        return false;
    }

    @Override
    public void read(Path entry, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress) throws IOException {
        if (hasKindElsewhere(Texts.of(Input.head(entry)))) {
            throw new TraceException(
                    entry, "the columns are not in pj_dump's order: a row begins with its kind, such as State or Link");
        }
        PajeTracer producer = producerOf(entry, builder, progress.between(0, 0.1));
        try (Lines lines = new Lines(entry, progress.between(0.1, 0.8))) {
            PjDumpReader reader = new PjDumpReader(producer, producer.settleUnit(unit, builder), builder);
            reader.read(lines);
            reader.replay(progress.between(0.8, 1));
        }
    }
}
