package org.commglyph.tmf;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.core.runtime.Platform;

/** The state systems that analyses keep of a trace. Trace Compass would reuse them after the events have changed. */
final class Histories {
    private static final String STAMP = "events.stamp";

    private Histories() {}

    /** Deletes those of a supplementary folder, unless they were made of events with this stamp. */
    static void keepOnlyOf(String stamp, Path folder) {
        Path file = folder.resolve(STAMP);
        try {
            if (Files.exists(file) && Files.readString(file).equals(stamp)) {
                return;
            }
            try (DirectoryStream<Path> histories = Files.newDirectoryStream(Files.createDirectories(folder), "*.ht")) {
                for (Path history : histories) {
                    Files.deleteIfExists(history);
                }
            }
            Files.writeString(file, stamp);
        } catch (IOException e) {
            Platform.getLog(Histories.class).warn(folder + ": outdated state systems may remain", e);
        }
    }
}
