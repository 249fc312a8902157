package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.compare.Entrant;
import org.commglyph.analysis.compare.Landmark;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.builder.Portion;
import org.commglyph.chart.Chart;
import org.commglyph.formats.TraceNames;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Abridgement;
import org.commglyph.trace.text.TraceException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command on some traces, which it may compare. */
abstract class RunsCommand extends Subcommand {
    /** How a problem grows with the ranks. */
    enum Scaling {
        STRONG,
        WEAK
    }

    @Parameters(
            paramLabel = "TRACE",
            arity = "1..*",
            description = "Any file of a trace, its folder, or an archive. Others are held against the first.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "LANDMARK",
            description = "Compare from start (the default), init, or the end of a call: NAME:N or NAME:last.")
    private String from = Landmark.START.text();

    @Option(
            names = "--to",
            paramLabel = "LANDMARK",
            description = "Compare up to end (the default), finalize, or a call such as MPI_Reduce_scatter:last.")
    private String to = Landmark.END.text();

    @Option(
            names = "--align",
            paramLabel = "LANDMARK",
            description = "Where the timelines are aligned; by default at --from.")
    private Optional<String> align = Optional.empty();

    @Option(names = "--alias", paramLabel = "NAME=OTHER", description = "Count a function as another. May be repeated.")
    private List<String> aliases = new ArrayList<>();

    @Option(
            names = "--scaling",
            paramLabel = "KIND",
            description = "strong (the default), or weak if the problem grows with the ranks.")
    private Scaling scaling = Scaling.STRONG;

    @Mixin
    private TimeUnitOption unit = new TimeUnitOption();

    @Mixin
    private RunOptions options = new RunOptions();

    final List<Path> paths() {
        return paths;
    }

    final Terms terms() {
        return checked(() -> new Terms(
                Landmark.parse(from),
                Landmark.parse(to),
                align.map(Landmark::parse),
                Terms.parseAliases(aliases),
                scaling == Scaling.WEAK));
    }

    /** Recognises all traces before any is read, which may take minutes. */
    final List<TraceSource> sources(Optional<Path> output) throws IOException {
        List<TraceSource> sources = new ArrayList<>();
        for (Path path : paths) {
            TraceSource source = TraceSource.at(path);
            if (output.isPresent()) {
                source.checkOutput(output.get());
            }
            if (source.isDigest() && paths.size() > 1) {
                throw new TraceException(path, Abridgement.refusalOf("comparing"));
            }
            sources.add(source);
        }
        unit.check(sources, this);
        return sources;
    }

    /** {@code prefix} goes before each warning. */
    final Run analyse(TraceSource source, RunOptions.Rows usual, String prefix) throws IOException {
        Run run = options.analyse(source, unit.open(source, Portion.WHOLE, this), usual, this);
        run.damage().forEach(each -> warn(prefix + each));
        return run;
    }

    final List<Entrant> open(Optional<Path> output) throws IOException {
        List<TraceSource> sources = sources(output);
        List<Entrant> entrants = new ArrayList<>();
        for (String name :
                TraceNames.namesOf(sources.stream().map(TraceSource::file).toList())) {
            Run run = analyse(sources.get(entrants.size()), RunOptions.Rows.PROCESSORS, name + ": ");
            entrants.add(new Entrant(name, run, delays(run)));
        }
        return entrants;
    }

    static List<Chart> chartsOf(List<Entrant> entrants) {
        return entrants.stream()
                .map(each -> {
                    Chart chart = new Chart(each.run());
                    chart.setDelays(each.delays());
                    return chart;
                })
                .toList();
    }
}
