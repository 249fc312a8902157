package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
import org.commglyph.trace.TraceException;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command on one trace. */
abstract class TraceCommand extends Subcommand {
    @Parameters(paramLabel = "TRACE", description = "Any file of a trace, its folder, or a gz, xz, tar or zip of it.")
    private Path path = Path.of("");

    @Option(
            names = "--time-unit",
            paramLabel = "UNIT",
            description = "s, ms, us or ns, for Paje and pj_dump; by default the producer's.")
    private Optional<TimeUnit> unit = Optional.empty();

    abstract void run(Trace trace) throws IOException;

    @Override
    final void run() throws IOException {
        TraceSource source = source();
        if (unit.isPresent() && source.format().statesTimeUnit()) {
            throw misuse(
                    "--time-unit does not apply: the format " + source.format().id() + " states its own");
        }
        Trace trace;
        try (ProgressBar bar = new ProgressBar(err())) {
            trace = stores().open(source, unit, bar);
        }
        try (trace) {
            run(trace);
        }
    }

    final TraceSource source() throws TraceException {
        return TraceSource.at(path);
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
