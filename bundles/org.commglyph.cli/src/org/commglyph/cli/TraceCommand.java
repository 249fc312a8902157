package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.commglyph.builder.Portion;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.jobs.read.LogSource;
import org.commglyph.trace.Abridgement;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command on one trace. */
abstract class TraceCommand extends Subcommand {
    @Parameters(
            paramLabel = "TRACE",
            description = "Any file of a trace, its folder, or a gz, xz, bz2, tar or zip of it.")
    private Path path = Path.of("");

    @Mixin
    private TimeUnitOption unit = new TimeUnitOption();

    @Mixin
    PartOptions part = new PartOptions();

    private Optional<TraceSource> recognised = Optional.empty();

    abstract void run(Trace trace) throws IOException;

    @Override
    void run() throws IOException {
        TraceSource source = checkedSource();
        Portion portion = checked(this::portion);

        Trace trace = unit.open(source, portion, this);
        if (!portion.isWhole()) {
            check(() -> trace.requireAllCalls("loading some ranks or times"));
        }
        trace.abridgement().map(Abridgement::describe).ifPresent(this::say);
        if (!portion.isWhole()
                && trace.calls().count()
                                + trace.actions().count()
                                + trace.samples().count()
                        == 0) {
            throw misuse(
                    "--ranks and --window hold nothing of the trace, which has " + Words.count(trace.ranks(), "rank"));
        }
        run(trace);
    }

    final TraceSource checkedSource() throws IOException {
        TraceSource source = source();
        check(part::check);
        check(source);
        unit.check(List.of(source), this);
        return source;
    }

    final Optional<TimeUnit> unitOf(TraceSource source) {
        return unit.unitOf(source);
    }

    final Path path() {
        return path;
    }

    /** Refuses what is wrong with the options before the trace is read, which may take minutes. */
    void check(TraceSource source) throws IOException {}

    /** What to load. */
    Portion portion() {
        return Portion.WHOLE;
    }

    /** It is recognised once, since that may take a look into many files. */
    final TraceSource source() throws TraceException {
        recognised = recognised.isPresent() ? recognised : Optional.of(recognise());
        return recognised.get();
    }

    private TraceSource recognise() throws TraceException {
        try {
            return TraceSource.at(path);
        } catch (TraceException e) {
            if (Files.isRegularFile(path) && new LogSource(path).isRecognised()) {
                throw new TraceException(
                        path, "a job log, not a trace; 'commglyph jobs' reads it, and with -o writes a report");
            }
            throw e;
        }
    }

    final void warn(List<Damage> damage) {
        damage.forEach(each -> warn(each.toString()));
    }
}
