package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.commglyph.analysis.RunPart;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.export.Excerpt;
import org.commglyph.formats.export.ExportFormat;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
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

    @Mixin
    private RanksOption ranks = new RanksOption();

    @Override
    void check(TraceSource source) throws IOException {
        format();

        source.checkOutput(output);
    }

    private ExportFormat format() {
        return format.or(() -> ExportFormat.of(output)).orElseThrow(() -> misuse("give --format csv, paje or chrome"));
    }

    @Override
    void run(Trace trace) throws IOException {
        // A part begins at one time on all ranks only if their clocks are corrected.
        Optional<RunPart> chosen = part.of(source(), trace, this);
        check(() -> ranks.checkIn(trace));
        Trace timed = chosen.isPresent() ? trace : trace.asRecorded();
        Window window = chosen.isPresent()
                ? chosen.get().window()
                : checked(() -> part.timeIn(timed.summary().window()));
        Optional<IntPredicate> messages = chosen.map(own -> own.messagesIn(trace));
        Excerpt excerpt = new Excerpt(timed, window, messages, Excerpt.Kept.of(ranks.chosen));
        warn(trace.summary().damage());
        try (ProgressBar bar = new ProgressBar(err())) {
            format().write(excerpt, source(), output, bar);
        }
    }
}
