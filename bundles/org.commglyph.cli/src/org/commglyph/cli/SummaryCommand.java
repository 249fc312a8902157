package org.commglyph.cli;

import java.io.IOException;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.report.text.Synopsis;
import org.commglyph.trace.text.Json;
import org.commglyph.trace.work.Progress;
import picocli.CommandLine.Command;

@Command(
        name = "summary",
        description = "The default. Explains a run: its grid, its phases, one iteration, and what costs most.")
final class SummaryCommand extends VerdictCommand {
    @Override
    Delays findDelays(Run run, Progress progress) {
        return Delays.forSummary(run, progress);
    }

    @Override
    void run(Run run, Optional<Verdict> verdict) throws IOException {
        if (json) {
            CommonJson.print(
                    verdict.isPresent()
                            ? new SummaryJson(verdict.get()).toJson()
                            : Json.parse(run.trace().stored().bytes(SummaryJson.SECTION)),
                    run.trace(),
                    out());
        } else {

            Screen.of(Synopsis.of(run, verdict)).forEach(out()::println);
        }
    }
}
