package org.commglyph.jobs.read;

import java.io.IOException;
import java.nio.file.Path;
import org.commglyph.trace.work.Progress;

/** How a log's file becomes rows of cells. */
interface LogLayout {

    void read(Path file, LogBuilder builder, Progress progress) throws IOException;
}
