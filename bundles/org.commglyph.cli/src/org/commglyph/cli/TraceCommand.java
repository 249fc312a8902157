package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Progress;
import org.commglyph.trace.Trace;
import org.commglyph.trace.TraceException;
import org.commglyph.trace.Words;
import org.commglyph.trace.build.Portion;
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
        check(source);
        if (unit.isPresent() && source.format().statesTimeUnit()) {
            throw misuse(
                    "--time-unit does not apply: the format " + source.format().id() + " states its own");
        }
        Portion portion = checkedPortion();
        try (Trace trace = withProgress(bar -> stores().open(source, unit, portion, bar))) {
            if (!portion.isWhole()
                    && trace.calls().count()
                                    + trace.actions().count()
                                    + trace.samples().count()
                            == 0) {
                throw misuse("--ranks and --window hold nothing of the trace, which has "
                        + Words.count(trace.ranks(), "rank"));
            }
            run(trace);
        }
    }

    /** Refuses what is wrong with the options before the trace is read, which may take minutes. */
    void check(TraceSource source) throws IOException {}

    /** What to load. */
    Portion portion() {
        return Portion.WHOLE;
    }

    private Portion checkedPortion() {
        try {
            return portion();
        } catch (IllegalArgumentException e) {
            throw misuse(String.valueOf(e.getMessage()));
        }
    }

    final TraceSource source() throws TraceException {
        return TraceSource.at(path);
    }

    /** Work that reports its progress. */
    interface Work<T> {
        T run(Progress progress) throws TraceException;
    }

    final <T> T withProgress(Work<T> work) throws TraceException {
        try (ProgressBar bar = new ProgressBar(err())) {
            return work.run(bar);
        }
    }

    final void warn(List<Damage> damage) {
        damage.forEach(each -> err().println("commglyph: warning: " + each));
    }
}
