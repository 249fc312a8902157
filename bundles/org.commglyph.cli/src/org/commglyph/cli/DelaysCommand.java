package org.commglyph.cli;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.chart.report.DelayListings;
import org.commglyph.chart.report.Listing;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Words;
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
        try {
            window.requireWindow();
            if (top < 1) {
                throw misuse("--top must be 1 or more");
            }
        } catch (IllegalArgumentException e) {
            throw misuse(String.valueOf(e.getMessage()));
        }
    }

    @Override
    void run(Run run) throws IOException {
        Delays delays = clocks.delays(run, this);
        Optional<Efficiency> efficiency = window.equals(Range.ALL)
                ? delays.efficiency()
                : withProgress(
                        bar -> delays.efficiency(window.first(Long.MIN_VALUE), window.last(Long.MAX_VALUE), bar));
        if (efficiency.isEmpty() && delays.efficiency().isPresent()) {
            throw misuse("--window holds nothing of the run, which lasts from "
                    + Words.time(delays.clocks().runStart()) + " to "
                    + Words.time(delays.clocks().runEnd()));
        }
        if (json) {
            Json.print(new DelaysJson(run, delays).toJson(efficiency), out());
            return;
        }
        DelayListings listings = new DelayListings(run, delays);
        List<Listing> all = listings.all();
        Stream.concat(
                        Stream.of(all.get(0), listings.efficiency(efficiency)),
                        all.stream().skip(2).map(listing -> listing.first(top)))
                .filter(listing -> !listing.headings().isEmpty())
                .forEach(listing -> TextTable.print(listing, out()));
        listings.remarks().forEach(out()::println);
    }
}
