package org.commglyph.cli;

import com.google.gson.JsonObject;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "patterns", description = "Lists a trace's communication patterns, in order of first appearance.")
final class PatternsCommand extends TraceCommand {
    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Override
    void run(Trace trace) {
        try (Run run = analyse(trace)) {
            if (json) {
                JsonObject result = new JsonObject();
                result.addProperty("steps", run.steps().count());
                result.addProperty("messages", trace.messages().count());
                result.add("patterns", Json.array(run.patterns().all(), Json::of));
                result.add("damage", Json.array(run.damage(), Json::of));
                Json.print(result, out());
            } else {
                print(run);
            }
        }
    }

    private void print(Run run) {
        out().println(Words.count(run.trace().ranks(), "rank") + ", "
                + Words.count(run.steps().count(), "step") + ", "
                + Words.count(run.trace().messages().count(), "message"));
        if (run.patterns().all().isEmpty()) {
            return;
        }
        TextTable table =
                new TextTable("llrrrrl").row("Pattern", "Source", "Ranks", "Times", "Messages", "Bytes", "Exceptions");
        for (Pattern pattern : run.patterns().all()) {
            table.row(
                    pattern.formula().label(),
                    pattern.sourceLabel(),
                    Words.count(pattern.ranks()),
                    Words.count(pattern.occurrences()),
                    Words.count(pattern.messages()),
                    Words.bytes(pattern.bytes()),
                    pattern.exceptionLabel());
        }
        out().println();
        table.print(out());
    }
}
