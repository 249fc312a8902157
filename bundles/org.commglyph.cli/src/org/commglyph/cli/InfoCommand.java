package org.commglyph.cli;

import org.commglyph.trace.Census;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Origin;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.build.Portion;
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

    @Override
    Portion portion() {
        return options.portion();
    }

    @Override
    void run(Trace trace) {
        Summary summary = trace.summary();
        Origin origin = summary.origin();
        Census census = Census.of(trace);
        long messages = census.messages();
        long bytes = messages == 0 ? 0 : summary.bytes();
        warn(summary.damage());
        if (json) {
            JsonObject result = new JsonObject();
            result.addProperty("format", origin.format());
            result.add("producer", Json.known(origin.producer()));
            result.add("timeUnit", Json.known(origin.timeUnit()));
            result.addProperty("processes", census.processes());
            result.addProperty("locations", census.threads());
            result.addProperty("calls", census.calls());
            result.addProperty("events", census.events());
            result.addProperty("durationNs", census.duration());
            result.addProperty("messages", messages);
            result.add("bytes", Json.known(bytes));
            result.addProperty("unmatchedSends", summary.count(Damage.Kind.UNMATCHED_SEND));
            result.addProperty("unmatchedReceives", summary.count(Damage.Kind.UNMATCHED_RECEIVE));
            result.add("counters", Json.array(census.counters(), Json::value));
            result.addProperty("marks", census.marks());
            result.addProperty("oneSided", census.transfers());
            result.add("damage", Json.array(summary.damage(), Json::of));
            Json.print(result, trace, out());
            return;
        }
        new TextTable("ll")
                .row(
                        "Format",
                        origin.format()
                                + (origin.producer().isEmpty() ? "" : ", from " + origin.producer())
                                + (origin.timeUnit().isEmpty() ? "" : "; times are read in " + origin.timeUnit()))
                .row("Processes", Words.count(census.processes()))
                .row("Locations", Words.count(census.threads()))
                .row("Events", Words.count(census.events()))
                .row("Calls", Words.count(census.calls()))
                .row("Counters", Words.count(census.counters().size()))
                .row("Marks", Words.count(census.marks()))
                .row("Duration", Words.duration(census.duration()))
                .row("Messages", Words.count(messages))
                .row("Bytes", Words.bytes(bytes))
                .row("Unmatched sends", Words.count(summary.count(Damage.Kind.UNMATCHED_SEND)))
                .row("Unmatched receives", Words.count(summary.count(Damage.Kind.UNMATCHED_RECEIVE)))
                .row("One-sided transfers", Words.count(census.transfers()))
                .print(out());
    }
}
