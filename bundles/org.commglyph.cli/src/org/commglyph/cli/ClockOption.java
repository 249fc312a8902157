package org.commglyph.cli;

import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.trace.text.TraceException;
import picocli.CommandLine.Option;

/** The option of the commands that compare ranks' clocks. */
final class ClockOption {
    @Option(
            names = "--no-clock-correction",
            description = "Use the ranks' clocks as recorded, even where they contradict the messages.")
    private boolean isOff;

    /** Empty for a digest, which keeps what was found in them. */
    Optional<Delays> unlessKept(Run run, Subcommand command) throws TraceException {
        if (run.trace().isDigest() && isOff) {
            throw command.misuse("--no-clock-correction does not apply to a digest; give it when that is written");
        }
        return run.trace().isDigest() ? Optional.empty() : Optional.of(delays(run, command));
    }

    /** They stay open until the command ends. */
    Delays delays(Run run, Subcommand command) throws TraceException {
        if (run.trace().isDigest()) {
            throw command.misuse(
                    "a digest keeps its findings, but not the delays of single calls; this needs the trace");
        }
        return command.keep(bar -> Delays.of(run, !isOff, bar), Delays::close);
    }
}
