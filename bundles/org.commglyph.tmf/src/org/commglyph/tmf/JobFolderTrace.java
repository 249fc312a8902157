package org.commglyph.tmf;

import java.io.IOException;
import java.nio.file.Files;
import org.commglyph.jobs.read.LogSource;

/**
 * The trace type of HTCondor's folder with a file for each job. Were it for any folder, a log would stand for the one
 * it lies in.
 */
public final class JobFolderTrace extends JobLogTrace {
    @Override
    boolean takes(LogSource source) throws IOException {
        return Files.isDirectory(source.path())
                && source.files().stream()
                        .allMatch(file -> String.valueOf(file.getFileName()).matches("history\\.\\d+\\.\\d+"));
    }
}
