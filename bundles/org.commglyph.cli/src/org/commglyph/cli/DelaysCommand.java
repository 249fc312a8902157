package org.commglyph.cli;

import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.formats.TraceSource;
import org.commglyph.report.text.Diagnosis;
import org.commglyph.trace.text.Json;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "delays",
        description = "Says why a run is slow: accounts, findings, efficiencies, delays, waiting, the critical path.")
final class DelaysCommand extends VerdictCommand {

    @Option(names = "--top", paramLabel = "N", description = "The lines of each table; 5 by default.")
    private int top = 5;

    @Override
    void check(TraceSource source) {

        checkTop(top);
    }

    @Override
    void run(Run run, Optional<Verdict> verdict) throws IOException {
        if (json) {
            CommonJson.print(
                    verdict.isPresent()
                            ? new DelaysJson(run, verdict.get().delays())
                                    .toJson(verdict.get(), withProgress(verdict.get()::efficiency))
                            : Json.parse(run.trace().stored().bytes(DelaysJson.SECTION)),
                    run.trace(),
                    out());
            return;
        }
        Diagnosis diagnosis = withProgress(bar -> Diagnosis.of(run, verdict, bar));
        Stream.concat(
                        diagnosis.overview().stream(),
                        diagnosis.details().stream().map(listing -> listing.first(top)))
                .filter(listing -> !listing.headings().isEmpty())
                .forEach(listing -> TextTable.print(listing, out()));
        diagnosis.remarks().forEach(remark -> out().println(Words.printable(remark)));
    }
}
