package org.commglyph.cli;

import com.google.gson.JsonObject;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "info", description = "Prints a trace's size and any damage.")
final class InfoCommand extends TraceCommand {
    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Override
    void run(Trace trace) {
        Summary summary = trace.summary();
        int messages = trace.messages().count();
        long bytes = messages == 0 ? 0 : summary.bytes();
        warn(summary.damage());
        if (json) {
            JsonObject result = new JsonObject();
            result.addProperty("format", summary.format());
            result.addProperty("processes", summary.ranks());
            result.addProperty("locations", trace.locations().count());
            result.addProperty("events", summary.events());
            result.addProperty("durationNs", summary.end() - summary.start());
            result.addProperty("messages", messages);
            result.add("bytes", Json.known(bytes));
            result.addProperty("unmatchedSends", summary.count(Damage.Kind.UNMATCHED_SEND));
            result.addProperty("unmatchedReceives", summary.count(Damage.Kind.UNMATCHED_RECEIVE));
            result.add("damage", Json.array(summary.damage(), Json::of));
            Json.print(result, out());
            return;
        }
        new TextTable("ll")
                .row("Format", summary.format())
                .row("Processes", Words.count(summary.ranks()))
                .row("Locations", Words.count(trace.locations().count()))
                .row("Events", Words.count(summary.events()))
                .row("Duration", Words.duration(summary.end() - summary.start()))
                .row("Messages", Words.count(messages))
                .row("Bytes", Words.bytes(bytes))
                .row("Unmatched sends", Words.count(summary.count(Damage.Kind.UNMATCHED_SEND)))
                .row("Unmatched receives", Words.count(summary.count(Damage.Kind.UNMATCHED_RECEIVE)))
                .print(out());
    }
}
