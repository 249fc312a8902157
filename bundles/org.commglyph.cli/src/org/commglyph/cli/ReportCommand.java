package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Entrant;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.Output;
import org.commglyph.report.Report;
import org.commglyph.report.compare.ComparisonReport;
import org.commglyph.trace.work.Progress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "report", description = "Writes one self-contained HTML page on a run, or on several compared.")
final class ReportCommand extends RunsCommand {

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

    @Override
    void run() throws IOException {
        Terms terms = terms();
        if (paths().size() == 1 && !terms.equals(Terms.WHOLE)) {
            throw misuse("landmarks, aliases and --scaling are for two traces or more");
        }
        List<SourceFinder.Root> roots = new ArrayList<>();
        for (Path folder : sources) {
            roots.add(SourceFinder.Root.whole(requireFolder(folder)));
        }
        Optional<SourceFinder> finder =
                roots.isEmpty() ? Optional.empty() : Optional.of(new SourceFinder(List.of(), roots, Progress.NONE));
        if (paths().size() > 1) {
            List<Entrant> entrants = open(Optional.of(output));
            Comparison comparison = withProgress(bar -> Comparison.of(entrants, terms, bar));
            Output.replace(output, new ComparisonReport(comparison, chartsOf(entrants), finder)::write);
            return;
        }
        TraceSource source = sources(Optional.of(output)).get(0);
        Run run = analyse(source, RunOptions.Rows.CHARES, "");
        Path file = source.file().toAbsolutePath().normalize();
        String name = file.subpath(Math.max(0, file.getNameCount() - 2), file.getNameCount())
                .toString();
        Output.replace(output, new Report(name, run, delaysUnlessStored(run), finder)::write);
    }
}
