package org.commglyph.cli;

import java.io.IOException;
import org.commglyph.analysis.Run;
import org.commglyph.trace.Trace;
import picocli.CommandLine.Mixin;

/** A command on the logical time and the patterns of one trace. */
abstract class AnalysisCommand extends TraceCommand {
    @Mixin
    RunOptions runOptions = new RunOptions();

    abstract void run(Run run) throws IOException;

    RunOptions.Rows usualRows() {
        return RunOptions.Rows.CHARES;
    }

    @Override
    final void run(Trace trace) throws IOException {
        Run run = runOptions.analyse(source(), trace, usualRows(), this);
        warn(run.damage());
        run(run);
    }
}
