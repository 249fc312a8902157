package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.export.Excerpt;
import org.commglyph.formats.export.ExportFormat;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Writes a trace, or a part of it, for other tools.")
final class ExportCommand extends TraceCommand {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The file to write.")
    private Path output = Path.of("");

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, paje or chrome; by default as FILE ends: .csv, .paje or .json.")
    private Optional<ExportFormat> format = Optional.empty();

    @Option(names = "--window", paramLabel = "FROM:TO", description = "Times, such as 1.5ms:2ms.")
    private Range window = Range.ALL;

    @Option(names = "--ranks", paramLabel = "FROM:TO", description = "The ranks to write, both ends included.")
    private Range ranks = Range.ALL;

    @Mixin
    private PartOptions part = new PartOptions();

    @Override
    void check(TraceSource source) throws IOException {
        format();
        check(() -> part.check(source, window));
        check(() -> window.requireWindow(true));
        check(ranks::requireRanks);
        source.checkOutput(output);
    }

    private ExportFormat format() {
        return format.or(() -> ExportFormat.of(output)).orElseThrow(() -> misuse("give --format csv, paje or chrome"));
    }

    @Override
    void run(Trace trace) throws IOException {
        // A part begins at one time on all ranks only if their clocks are corrected.
        Excerpt excerpt = excerpt(part.of(source(), trace, this)
                .map(own ->
                        new Excerpt(trace, own.from(), own.to(), Optional.of(own.messagesIn(trace)), Excerpt.Kept.ALL))
                .orElseGet(() -> Excerpt.whole(trace.asRecorded())));
        warn(trace.summary().damage());
        try (ProgressBar bar = new ProgressBar(err())) {
            format().write(excerpt, source(), output, bar);
        }
    }

    private Excerpt excerpt(Excerpt whole) {
        long from = Math.max(whole.from(), window.first(whole.from()));
        long to = Math.min(whole.to(), window.last(whole.to()));
        long first = Math.max(0, ranks.first(0));
        int highest = whole.trace().ranks() - 1;
        long last = Math.min(highest, ranks.last(highest));

        if (from > to || first > last && !ranks.equals(Range.ALL)) {
            throw misuse("the trace has ranks 0:" + highest + " and runs from " + Words.time(whole.from()) + " to "
                    + Words.time(whole.to()));
        }
        return new Excerpt(
                whole.trace(),
                from,
                to,
                whole.chosen(),
                first == 0 && last == highest ? Excerpt.Kept.ALL : Excerpt.Kept.ofRanks(first, last));
    }
}
