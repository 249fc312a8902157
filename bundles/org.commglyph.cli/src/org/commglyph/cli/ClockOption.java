package org.commglyph.cli;

import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.trace.TraceException;
import picocli.CommandLine.Option;

/** The option of the commands that compare ranks' clocks. */
final class ClockOption {
    @Option(
            names = "--no-clock-correction",
            description = "Use the ranks' clocks as recorded, even where they contradict the messages.")
    private boolean isOff;

    /** They stay open until the command ends. */
    Delays delays(Run run, Subcommand command) throws TraceException {
        return command.keep(bar -> Delays.of(run, !isOff, bar), Delays::close);
    }
}
