package org.commglyph.formats.io;

import java.io.IOException;
import java.nio.file.Path;
import org.commglyph.trace.work.Progress;

/** Hands a reader the lines of files that it has not seen yet. */
public interface TextFiles {
    /** For files that are finished, and are read once. */
    TextFiles WHOLE = (file, progress, reader) -> {
        try (Lines lines = new Lines(file, progress)) {
            reader.read(lines);
        }
    };

    /** Takes all the lines. Unless they {@link Lines#mayGrow}, they are the file's last. */
    interface Reader {
        void read(Lines lines) throws IOException;
    }

    void read(Path file, Progress progress, Reader reader) throws IOException;
}
