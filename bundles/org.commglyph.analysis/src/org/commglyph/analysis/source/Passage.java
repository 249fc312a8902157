package org.commglyph.analysis.source;

import java.nio.file.Path;
import java.util.List;

/**
 * A stretch of one line of a source file. Lines count from 1.
 *
 * @param name the word on it that is meant; empty for the whole line
 * @param firstLine where the region around it begins; 0 if that is unknown
 */
public record Passage(Path file, int line, String name, int firstLine, int lastLine) {
    /** All the file's lines; none if it cannot be read. */
    public List<String> text() {
        return SourceText.read(file);
    }
}
