package org.commglyph.cli;

import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.trace.Progress;
import picocli.CommandLine.Option;

/** The option of the commands that compare ranks' clocks. */
final class ClockOption {
    @Option(
            names = "--no-clock-correction",
            description = "Use the ranks' clocks as recorded, even where they contradict the messages.")
    private boolean isOff;

    /** The caller closes the result. */
    Delays delays(Run run, Progress progress) {
        return Delays.of(run, !isOff, progress);
    }
}
