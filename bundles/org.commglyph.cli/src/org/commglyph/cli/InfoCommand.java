package org.commglyph.cli;

import java.io.IOException;
import java.util.Optional;
import org.commglyph.analysis.RunPart;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Census;
import org.commglyph.trace.Origin;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.build.Portion;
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
    private PortionOptions options = new PortionOptions();

    @Mixin
    private PartOptions part = new PartOptions();

    @Override
    void check(TraceSource source) {
        check(() -> options.check(source, part));
    }

    @Override
    Portion portion() {
        return options.portion();
    }

    @Override
    void run(Trace trace) throws IOException {
        Summary summary = trace.summary();
        Origin origin = summary.origin();
        Optional<RunPart> chosen = part.of(source(), trace, this);
        Counts counts = chosen.map(own -> Counts.of(trace, own)).orElseGet(() -> Counts.of(trace));
        Census census = counts.census();
        long messages = census.messages();
        long bytes = counts.bytes();
        warn(summary.damage());
        if (json) {
            Json.Fields result = Json.object().add("format", origin.format()).add("producer", Json.known(origin.producer())).add("timeUnit", Json.known(origin.timeUnit())).add("processes", census.processes()).add("locations", census.threads()).add("calls", census.calls()).add("events", Json.known(census.events())).add("durationNs", census.duration()).add("messages", messages).add("bytes", Json.known(bytes)).add("unmatchedSends", counts.unmatchedSends()).add("unmatchedReceives", Json.known(counts.unmatchedReceives())).add("counters", census.counters()).add("marks", census.marks()).add("oneSided", census.transfers()).add("damage", CommonJson.ofDamage(summary.damage()));
            CommonJson.print(result, trace, out());
            return;
        }
        TextTable table = new TextTable("ll");
        chosen.ifPresent(own -> table.row("Part", own.label()));
        table.row(
                        "Format",
                        origin.format()
                                + (origin.producer().isEmpty() ? "" : ", from " + origin.producer())
                                + (origin.timeUnit().isEmpty() ? "" : "; times are read in " + origin.timeUnit()))
                .row("Processes", Words.count(census.processes()))
                .row("Locations", Words.count(census.threads()))
                .row("Events", words(census.events()))
                .row("Calls", Words.count(census.calls()))
                .row("Counters", Words.count(census.counters().size()))
                .row("Marks", Words.count(census.marks()))
                .row("Duration", Words.duration(census.duration()))
                .row("Messages", Words.count(messages))
                .row("Bytes", Words.bytes(bytes))
                .row("Unmatched sends", Words.count(counts.unmatchedSends()))
                .row("Unmatched receives", words(counts.unmatchedReceives()))
                .row("One-sided transfers", Words.count(census.transfers()))
                .print(out());
    }

    private static String words(long count) {
        return count < 0 ? "known only of the whole trace" : Words.count(count);
    }
}
