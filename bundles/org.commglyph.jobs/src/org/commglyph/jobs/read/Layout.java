package org.commglyph.jobs.read;

import java.io.IOException;
import org.commglyph.formats.io.Lines;

/** How a log's lines become rows of cells. */
interface Layout {
    /** "swf", "sacct", "htcondor" or "csv". These are public, as JSON values. */
    String format();

    /** @throws IllegalArgumentException with what to tell the user about the current line */
    void read(Lines lines, LogBuilder builder) throws IOException;
}
