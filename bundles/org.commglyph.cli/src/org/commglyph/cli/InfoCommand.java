package org.commglyph.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.commglyph.analysis.RunPart;
import org.commglyph.builder.Portion;
import org.commglyph.trace.Census;
import org.commglyph.trace.Provenance;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Json;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "info", description = "Prints a trace's size and any damage.")
final class InfoCommand extends TraceCommand {
    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Mixin
    private RanksOption ranks = new RanksOption();

    @Override
    Portion portion() {
        return part.portionOf(ranks.chosen);
    }

    @Override
    void run(Trace trace) throws IOException {
        Summary summary = trace.summary();
        Provenance provenance = summary.provenance();
        Optional<RunPart> chosen = part.of(source(), trace, this);
        Counts counts = chosen.map(own -> Counts.of(trace, own)).orElseGet(() -> Counts.of(trace));
        Census census = counts.census();

        warn(summary.damage());
        if (json) {
            Json.Fields result = Json.object()
                    .add("format", provenance.format())
                    .add("producer", Json.known(provenance.producer()))
                    .add("timeUnit", Json.known(provenance.timeUnit()))
                    .add("processes", census.processes())
                    .add("locations", census.threads())
                    .add("calls", census.calls())
                    .add("events", Json.known(census.events()))
                    .add("durationNs", census.duration())
                    .add("messages", census.messages())
                    .add("bytes", Json.known(counts.bytes()))
                    .add("unmatchedSends", counts.unmatchedSends())
                    .add("unmatchedReceives", Json.known(counts.unmatchedReceives()))
                    .add("counters", census.counters())
                    .add("marks", census.marks())
                    .add("oneSided", census.transfers())
                    .add("damage", CommonJson.ofDamage(summary.damage()));
            CommonJson.print(result, trace, out());
            return;
        }
        Map<String, String> facts = new LinkedHashMap<>();
        chosen.ifPresent(own -> facts.put("Part", own.label()));
        facts.put(
                "Format",
                provenance.format()
                        + (provenance.producer().isEmpty() ? "" : ", from " + provenance.producer())
                        + (provenance.timeUnit().isEmpty() ? "" : "; times are read in " + provenance.timeUnit()));
        facts.put("Processes", Words.count(census.processes()));
        facts.put("Locations", Words.count(census.threads()));
        facts.put("Events", words(census.events()));
        facts.put("Calls", Words.count(census.calls()));
        facts.put("Counters", Words.count(census.counters().size()));
        facts.put("Marks", Words.count(census.marks()));
        facts.put("Duration", Words.duration(census.duration()));
        facts.put("Messages", Words.count(census.messages()));
        facts.put("Bytes", Words.bytes(counts.bytes()));
        facts.put("Unmatched sends", Words.count(counts.unmatchedSends()));
        facts.put("Unmatched receives", words(counts.unmatchedReceives()));
        facts.put("One-sided transfers", Words.count(census.transfers()));
        TextTable.printFacts(facts, out());
    }

    private static String words(long count) {
        return count < 0 ? "known only of the whole trace" : Words.count(count);
    }
}
