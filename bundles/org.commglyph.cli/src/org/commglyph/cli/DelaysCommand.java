package org.commglyph.cli;

import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.chart.report.Diagnosis;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "delays",
        description = "Says why a run is slow: accounts, findings, efficiencies, delays, waiting, the critical path.")
final class DelaysCommand extends AnalysisCommand {
    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Option(
            names = "--window",
            paramLabel = "FROM:TO",
            description = "The times (1.5ms:2ms) that the accounts and efficiencies are of.")
    private Range window = Range.ALL;

    @Option(names = "--top", paramLabel = "N", description = "The lines of each table; 5 by default.")
    private int top = 5;

    @Override
    void check(TraceSource source) {
        check(() -> window.requireWindow(false));
        if (top < 1) {
            throw misuse("--top must be 1 or more");
        }
    }

    @Override
    void run(Run run) throws IOException {
        Optional<Delays> delays = window.equals(Range.ALL) ? delaysUnlessKept(run) : Optional.of(delays(run));
        Optional<Accounts> accounts = delays.isEmpty() ? Optional.empty() : accountsOf(delays.get());
        Optional<Efficiency> efficiency = window.equals(Range.ALL) || accounts.isEmpty()
                ? delays.flatMap(Delays::efficiency)
                : withProgress(bar -> delays.orElseThrow().efficiency(accounts.get(), bar));
        if (json) {
            Json.print(
                    delays.isPresent()
                            ? new DelaysJson(run, delays.get()).toJson(accounts, efficiency)
                            : JsonObject.of(run.trace().digest().orElseThrow().bytes(DelaysJson.SECTION)),
                    run.trace(),
                    out());
            return;
        }
        Diagnosis whole = Diagnosis.of(run, delays);
        Diagnosis diagnosis = delays.map(known -> whole.within(run, known, accounts, efficiency))
                .orElse(whole);
        Stream.concat(
                        diagnosis.overview().stream(),
                        diagnosis.details().stream().map(listing -> listing.first(top)))
                .filter(listing -> !listing.headings().isEmpty())
                .forEach(listing -> TextTable.print(listing, out()));
        diagnosis.remarks().forEach(remark -> out().println(Words.printable(remark)));
    }

    private Optional<Accounts> accountsOf(Delays delays) throws TraceException {
        Optional<Accounts> accounts = window.equals(Range.ALL)
                ? delays.accounts()
                : withProgress(bar -> delays.accounts(window.first(Long.MIN_VALUE), window.last(Long.MAX_VALUE), bar));
        if (accounts.isEmpty() && delays.accounts().isPresent()) {
            throw misuse("--window holds nothing of the run, which lasts from "
                    + Words.time(delays.extent().runStart()) + " to "
                    + Words.time(delays.extent().runEnd()));
        }
        return accounts;
    }
}
