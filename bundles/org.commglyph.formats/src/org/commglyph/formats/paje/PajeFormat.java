package org.commglyph.formats.paje;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.DumpWarnings;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.Head;
import org.commglyph.formats.io.Input;
import org.commglyph.formats.io.TextFiles;
import org.commglyph.formats.io.Texts;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.work.Progress;

/** A text file whose header defines the layout of its own events. */
public final class PajeFormat implements GrowingFormat {
    private static final Pattern DEFINITION = Pattern.compile("(?im)^[ \\t]*%[ \\t]*EventDef[ \\t]+Paje");

    @Override
    public String id() {
        return "paje";
    }

    @Override
    public boolean isEntry(Head head) {
        String text = head.text();
        return DEFINITION.matcher(text).find() && !DumpWarnings.areIn(text);
    }

    @Override
    public boolean statesTimeUnit() {
        return false;
    }

    @Override
    public void read(Path entry, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress) throws IOException {
        PajeReader reader = open(entry, unit, builder);
        reader.advance(TextFiles.WHOLE, progress.between(0, 0.5));
        reader.finish(progress.between(0.5, 1));
    }

    @Override
    public Reading begin(Path entry, Optional<TimeUnit> unit, TraceBuilder builder) throws IOException {
        return open(entry, unit, builder);
    }

    private static PajeReader open(Path entry, Optional<TimeUnit> unit, TraceBuilder builder) throws IOException {
        String head = Texts.of(Input.head(entry));
        PajeTracer name = PajeTracer.of(head);
        TimeUnit settled = name.settleUnit(unit, builder);
        Producer producer =
                switch (name) {
                    case SIMGRID -> new SimGrid(head, builder);
                    case COMMGLYPH -> new Exported(head, builder);
                    default -> new Producer(name, builder);
                };
        return new PajeReader(entry, producer, settled, builder);
    }
}
