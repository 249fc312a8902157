package org.commglyph.tmf;

import java.nio.file.Files;
import org.commglyph.jobs.read.LogSource;

/** The trace type of a job log in one file. */
public final class JobFileTrace extends JobLogTrace {
    @Override
    boolean takes(LogSource source) {
        return !Files.isDirectory(source.path());
    }
}
