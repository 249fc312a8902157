package org.commglyph.trace;

import org.commglyph.trace.store.Stored;

/**
 * A place in the program's source, as the trace names it.
 *
 * @param file empty if unknown
 * @param line from 1; 0 if unknown
 * @param lastLine where a region that begins here ends; 0 if unknown
 */
@Stored("SourceLine")
public record SourceLine(String file, int line, int lastLine) {
    public static final SourceLine UNKNOWN = new SourceLine("", 0);

    public SourceLine(String file, int line) {
        this(file, line, 0);
    }

    public boolean isKnown() {
        return !file.isEmpty();
    }

    /** The file's name without its folders, which may be another system's. */
    public String fileName() {
        return file.substring(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1);
    }

    @Override
    public String toString() {
        return line > 0 ? fileName() + ":" + line : fileName();
    }
}
