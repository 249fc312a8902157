package org.commglyph.cli;

import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.chart.plot.Listing;
import org.commglyph.chart.report.DelayListings;
import org.commglyph.chart.report.Diagnosis;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "delays",
        description = "Says why a run is slow: findings, efficiencies, origins of delay, waiting, the critical path.")
final class DelaysCommand extends AnalysisCommand {
    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Option(
            names = "--window",
            paramLabel = "FROM:TO",
            description = "The times (1.5ms:2ms) that the efficiencies are of.")
    private Range window = Range.ALL;

    @Option(names = "--top", paramLabel = "N", description = "The lines of each table; 5 by default.")
    private int top = 5;

    @Mixin
    private ClockOption clocks = new ClockOption();

    @Override
    void check(TraceSource source) {
        check(() -> window.requireWindow(false));
        if (top < 1) {
            throw misuse("--top must be 1 or more");
        }
    }

    @Override
    void run(Run run) throws IOException {
        Optional<Delays> delays =
                window.equals(Range.ALL) ? clocks.unlessKept(run, this) : Optional.of(clocks.delays(run, this));
        Optional<Efficiency> efficiency = delays.isEmpty() ? Optional.empty() : efficiencyOf(delays.get());
        if (json) {
            Json.print(
                    delays.isPresent()
                            ? new DelaysJson(run, delays.get()).toJson(efficiency)
                            : JsonObject.of(run.trace().digest().orElseThrow().bytes(DelaysJson.SECTION)),
                    run.trace(),
                    out());
            return;
        }
        Diagnosis diagnosis = Diagnosis.of(run, delays);
        Listing factors = delays.map(known -> new DelayListings(run, known).efficiency(efficiency))
                .orElse(diagnosis.efficiency());
        Stream.concat(
                        Stream.of(diagnosis.findings(), factors),
                        diagnosis.details().stream().map(listing -> listing.first(top)))
                .filter(listing -> !listing.headings().isEmpty())
                .forEach(listing -> TextTable.print(listing, out()));
        diagnosis.remarks().forEach(remark -> out().println(Words.printable(remark)));
    }

    private Optional<Efficiency> efficiencyOf(Delays delays) throws TraceException {
        Optional<Efficiency> efficiency = window.equals(Range.ALL)
                ? delays.efficiency()
                : withProgress(
                        bar -> delays.efficiency(window.first(Long.MIN_VALUE), window.last(Long.MAX_VALUE), bar));
        if (efficiency.isEmpty() && delays.efficiency().isPresent()) {
            throw misuse("--window holds nothing of the run, which lasts from "
                    + Words.time(delays.clocks().runStart()) + " to "
                    + Words.time(delays.clocks().runEnd()));
        }
        return efficiency;
    }
}
