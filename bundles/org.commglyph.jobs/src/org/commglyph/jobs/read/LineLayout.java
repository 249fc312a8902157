package org.commglyph.jobs.read;

import java.io.IOException;
import java.nio.file.Path;
import org.commglyph.formats.io.Lines;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** A layout that is read line by line. */
interface LineLayout extends LogLayout {
    /** @throws IllegalArgumentException with what to tell the user about the current line */
    void read(Lines lines, LogBuilder builder) throws IOException;

    @Override
    default void read(Path file, LogBuilder builder, Progress progress) throws IOException {
        try (Lines lines = new Lines(file, progress)) {
            builder.flaws().follow(lines::position);
            try {
                read(lines, builder);
            } catch (IllegalArgumentException e) {
                throw new TraceException(
                        lines.position().endsWith(":0") ? file : lines.position(), String.valueOf(e.getMessage()));
            }
            if (lines.isBroken()) {
                builder.flaws().add(Flaws.CUT_SHORT);
            }
        }
    }
}
