package org.commglyph.cli;

import java.io.IOException;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.RunPart;
import org.commglyph.builder.ByChare;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import picocli.CommandLine.Mixin;

/** A command on the logical time and the patterns of one trace. */
abstract class AnalysisCommand extends TraceCommand {
    @Mixin
    RunOptions runOptions = new RunOptions();

    abstract void run(Run run) throws IOException;

    RunOptions.Rows usualRows() {
        return RunOptions.Rows.CHARES;
    }

    /** A Charm++ run's phases and iterations are those of its chares, whatever the rows. */
    final Optional<RunPart> partOf(Run run) throws TraceException {
        if (!part.needsRun()) {
            return Optional.empty();
        }
        return Optional.of(part.of(
                part.needsStructure() && hidesChares(run)
                        ? runOptions.analyseByChare(source(), run.trace(), this)
                        : run,
                this));
    }

    /** For a command that shows steps, since processors have other steps than chares. */
    final void requireChares(Run run) {
        if (part.needsStructure() && hidesChares(run)) {
            throw misuse("--phase and --iteration count the chares' steps, so they do not go with --rows processors");
        }
    }

    private static boolean hidesChares(Run run) {
        return !run.trace().isByChare() && ByChare.appliesTo(run.trace());
    }

    @Override
    final void run(Trace trace) throws IOException {
        Run run = runOptions.analyse(source(), trace, usualRows(), this);
        warn(run.damage());
        run(run);
    }
}
