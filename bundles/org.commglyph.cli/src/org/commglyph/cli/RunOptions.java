package org.commglyph.cli;

import java.util.Optional;
import java.util.OptionalInt;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.Solutions;
import org.commglyph.builder.ByChare;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Option;

/** The options that say how a trace is analysed. */
final class RunOptions {
    /** What a Charm++ trace's ranks are. */
    enum Rows {
        CHARES,
        PROCESSORS
    }

    @Option(
            names = "--rows",
            paramLabel = "ROWS",
            description = "For Charm++: chares or processors. By default statistics and comparisons have processors.")
    private Optional<Rows> rows = Optional.empty();

    @Option(
            names = "--call-level",
            paramLabel = "N",
            description = "Name patterns by the MPI call's own line (0) or its Nth caller's; by default,"
                    + " the first outside a wrapper.")
    private int callLevel = Integer.MIN_VALUE;

    @Option(
            names = "--no-clock-correction",
            description = "Use the ranks' clocks as recorded, even where they contradict the messages.")
    private boolean keepsClocks;

    /** The run stays open until the command ends. */
    Run analyse(TraceSource source, Trace trace, Rows usual, Subcommand command) throws TraceException {

        if (rows.isPresent() || callLevel != Integer.MIN_VALUE || keepsClocks) {
            command.check(() -> trace.requireAllCalls("choosing --rows, --call-level or --no-clock-correction"));
        }
        if (rows.equals(Optional.of(Rows.CHARES)) && !ByChare.appliesTo(trace)) {
            throw command.misuse("--rows chares does not apply: "
                    + Words.printable(source.file().toString()) + " names no chares");
        }
        return analyse(source, trace, wantsChares(usual), command);
    }

    /** With chares as ranks, if the trace names any. */
    Run analyseByChare(TraceSource source, Trace trace, Subcommand command) throws TraceException {
        return analyse(source, trace, true, command);
    }

    private Run analyse(TraceSource source, Trace trace, boolean byChare, Subcommand command) throws TraceException {
        try {
            return analyse(
                    ByChare.appliesTo(trace) && byChare
                            ? command.keep(bar -> command.stores().openByChare(source, timed(trace), bar), Trace::close)
                            : trace,
                    command);
        } catch (Capacity.ExceededException e) {
            throw new TraceException(source.file(), String.valueOf(e.getMessage()));
        }
    }

    private Trace timed(Trace trace) {
        return keepsClocks ? trace.asRecorded() : trace;
    }

    boolean wantsChares(Rows usual) {
        return rows.orElse(usual) == Rows.CHARES;
    }

    /** With the trace's ranks as they are, whether chares or processors. */
    private Run analyse(Trace shown, Subcommand command) throws TraceException {
        OptionalInt level = callLevel(command);
        return command.keep(bar -> Run.of(timed(shown), level, bar), Run::close);
    }

    /** The same for a trace that grows. */
    Run analyse(Trace shown, Solutions earlier, Subcommand command) throws TraceException {
        return command.keep(bar -> Run.of(timed(shown), earlier, bar), Run::close);
    }

    OptionalInt callLevel(Subcommand command) {
        if (callLevel < 0 && callLevel != Integer.MIN_VALUE) {
            throw command.misuse("--call-level must be 0 or more");
        }
        return callLevel < 0 ? OptionalInt.empty() : OptionalInt.of(callLevel);
    }
}
