package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.chart.report.Report;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.Output;
import org.commglyph.trace.Progress;
import org.commglyph.trace.TraceException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "report", description = "Writes one self-contained HTML page on a run.")
final class ReportCommand extends AnalysisCommand {
    private static final int ANY_DEPTH = 32;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The page to write.")
    private Path output = Path.of("");

    @Option(
            names = "--source",
            paramLabel = "FOLDER",
            description = "Add excerpts of the source code that is there. May be repeated.")
    private List<Path> sources = new ArrayList<>();

    @Mixin
    private ClockOption clocks = new ClockOption();

    @Override
    void check(TraceSource source) throws IOException {
        source.refuseToOverwrite(output);
        for (Path folder : sources) {
            if (!Files.isDirectory(folder)) {
                throw new TraceException(folder, "no such folder");
            }
        }
    }

    @Override
    void run(Run run) throws IOException {
        Path file = source().file().toAbsolutePath().normalize();
        String name = file.subpath(Math.max(0, file.getNameCount() - 2), file.getNameCount())
                .toString();
        Optional<SourceFinder> finder = sources.isEmpty()
                ? Optional.empty()
                : Optional.of(new SourceFinder(
                        List.of(),
                        sources.stream()
                                .map(folder -> new SourceFinder.Root(folder, ANY_DEPTH))
                                .toList(),
                        Progress.NONE));
        try (Delays delays = withProgress(bar -> clocks.delays(run, bar))) {
            Output.replace(output, new Report(name, run, delays, finder)::write);
        }
    }
}
