package org.commglyph.cli;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import org.commglyph.analysis.Run;
import org.commglyph.trace.Trace;
import org.commglyph.trace.build.ByChare;
import picocli.CommandLine.Option;

/** A command on the logical time and the patterns of one trace. */
abstract class AnalysisCommand extends TraceCommand {
    /** What a Charm++ trace's ranks are. */
    enum Rows {
        CHARES,
        PROCESSORS
    }

    @Option(
            names = "--rows",
            paramLabel = "ROWS",
            description =
                    "For Charm++: chares or processors. By default profile has processors, and the others chares.")
    private Optional<Rows> rows = Optional.empty();

    @Option(
            names = "--call-level",
            paramLabel = "N",
            description = "Name patterns by the MPI call's own line (0) or its Nth caller's; by default,"
                    + " the first outside a wrapper.")
    private int callLevel = Integer.MIN_VALUE;

    abstract void run(Run run) throws IOException;

    Rows usualRows() {
        return Rows.CHARES;
    }

    @Override
    final void run(Trace trace) throws IOException {
        if (callLevel < 0 && callLevel != Integer.MIN_VALUE) {
            throw misuse("--call-level must be 0 or more");
        }
        if (rows.equals(Optional.of(Rows.CHARES)) && !ByChare.appliesTo(trace)) {
            throw misuse("--rows chares does not apply: the trace names no chares");
        }
        if (!ByChare.appliesTo(trace) || rows.orElse(usualRows()) == Rows.PROCESSORS) {
            analyse(trace);
            return;
        }
        try (Trace chares = withProgress(bar -> stores().openByChare(source(), trace, bar))) {
            analyse(chares);
        }
    }

    private void analyse(Trace trace) throws IOException {
        try (Run run = withProgress(
                bar -> Run.of(trace, callLevel < 0 ? OptionalInt.empty() : OptionalInt.of(callLevel), bar))) {
            warn(run.damage());
            run(run);
        }
    }
}
