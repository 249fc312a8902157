package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.commglyph.analysis.Run;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
import picocli.CommandLine.Parameters;

/** A command on one trace. */
abstract class TraceCommand extends Subcommand {
    @Parameters(paramLabel = "TRACE", description = "Any file of a trace, its folder, or a gz, xz, tar or zip of it.")
    private Path path = Path.of("");

    abstract void run(Trace trace) throws IOException;

    @Override
    final void run() throws IOException {
        Trace trace;
        try (ProgressBar bar = new ProgressBar(err())) {
            trace = stores().open(TraceSource.at(path), bar);
        }
        try (trace) {
            run(trace);
        }
    }

    /** Analyses the trace, and warns of its damage. */
    final Run analyse(Trace trace) {
        Run run;
        try (ProgressBar bar = new ProgressBar(err())) {
            run = new Run(trace, bar);
        }
        warn(run.damage());
        return run;
    }

    final void warn(List<Damage> damage) {
        damage.forEach(each -> err().println("commglyph: warning: " + each));
    }
}
