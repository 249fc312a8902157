package org.commglyph.cli;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.program.Phase;
import picocli.CommandLine.Option;

/** A command on where the time goes in a run, or in a part of it. */
abstract class VerdictCommand extends AnalysisCommand {
    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    /** A digest has no verdict on the whole run, since it stores what was found. */
    abstract void run(Run run, Optional<Verdict> verdict) throws IOException;

    @Override
    final void run(Run run) throws IOException {
        if (run.trace().abridgement().isPresent()
                && !part.needsRun()
                && part.time().isAll()) {
            run(run, Optional.empty());
            return;
        }
        requireChares(run);
        Delays delays = delays(run);
        List<Phase> phases = checked(() -> part.of(delays.structure()));
        run(run, Optional.of(withProgress(bar -> Verdict.of(delays, phases, bar))));
    }
}
