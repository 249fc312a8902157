package org.commglyph.ui.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.commglyph.formats.io.Archives;
import org.commglyph.trace.work.Progress;

/** Fixtures as tracers leave them. */
final class Unpacked {
    private Unpacked() {}

    /** Returns a new folder that has the archive's files. */
    static Path of(String... fixtures) throws IOException {
        Path folder = Files.createTempDirectory(InWorkbench.OUT, "unpacked");
        for (String name : fixtures) {
            Archives.unpack(InWorkbench.fixture(name + ".tar.xz"), folder, Progress.NONE);
        }
        return folder;
    }
}
