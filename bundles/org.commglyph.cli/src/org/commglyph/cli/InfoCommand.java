package org.commglyph.cli;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Origin;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Series;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Words;
import org.commglyph.trace.build.Portion;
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
        int messages = trace.messages().count();
        long bytes = messages == 0 ? 0 : summary.bytes();
        warn(summary.damage());
        if (json) {
            JsonObject result = new JsonObject();
            result.addProperty("format", origin.format());
            result.add("producer", Json.known(origin.producer()));
            result.add("timeUnit", Json.known(origin.timeUnit()));
            result.addProperty("processes", summary.ranks());
            result.addProperty("locations", trace.locations().threads());
            result.addProperty("calls", trace.calls().count());
            result.addProperty("events", summary.events());
            result.addProperty("durationNs", summary.end() - summary.start());
            result.addProperty("messages", messages);
            result.add("bytes", Json.known(bytes));
            result.addProperty("unmatchedSends", summary.count(Damage.Kind.UNMATCHED_SEND));
            result.addProperty("unmatchedReceives", summary.count(Damage.Kind.UNMATCHED_RECEIVE));
            result.add("counters", Json.array(counters(trace), JsonPrimitive::new));
            result.addProperty("marks", count(trace, Series.Kind.MARK));
            result.addProperty("oneSided", count(trace, Series.Kind.TRANSFER));
            result.add("damage", Json.array(summary.damage(), Json::of));
            Json.print(result, out());
            return;
        }
        new TextTable("ll")
                .row(
                        "Format",
                        origin.format()
                                + (origin.producer().isEmpty() ? "" : ", from " + origin.producer())
                                + (origin.timeUnit().isEmpty() ? "" : "; times are read in " + origin.timeUnit()))
                .row("Processes", Words.count(summary.ranks()))
                .row("Locations", Words.count(trace.locations().threads()))
                .row("Events", Words.count(summary.events()))
                .row("Calls", Words.count(trace.calls().count()))
                .row("Counters", Words.count(counters(trace).size()))
                .row("Marks", Words.count(count(trace, Series.Kind.MARK)))
                .row("Duration", Words.duration(summary.end() - summary.start()))
                .row("Messages", Words.count(messages))
                .row("Bytes", Words.bytes(bytes))
                .row("Unmatched sends", Words.count(summary.count(Damage.Kind.UNMATCHED_SEND)))
                .row("Unmatched receives", Words.count(summary.count(Damage.Kind.UNMATCHED_RECEIVE)))
                .row("One-sided transfers", Words.count(count(trace, Series.Kind.TRANSFER)))
                .print(out());
    }

    private static List<String> counters(Trace trace) {
        return trace.samples().allSeries().stream()
                .filter(series -> series.kind() == Series.Kind.COUNTER)
                .map(Series::name)
                .toList();
    }

    private static long count(Trace trace, Series.Kind kind) {
        Samples samples = trace.samples();
        return IntStream.range(0, samples.count())
                .filter(sample -> samples.series(sample).kind() == kind)
                .count();
    }
}
