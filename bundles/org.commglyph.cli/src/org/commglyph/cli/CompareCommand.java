package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Entrant;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.display.table.Listing;
import org.commglyph.report.compare.BoxPlots;
import org.commglyph.report.compare.ComparisonListings;
import org.commglyph.report.compare.ComparisonValues;
import org.commglyph.report.compare.PhaseListings;
import org.commglyph.report.compare.Timelines;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        description = "Holds runs against the first: their phases, operations, functions and efficiencies.")
final class CompareCommand extends RunsCommand {
    /** The exit status of --fail-if-slower. */
    private static final int SLOWER = 3;

    /** The parts of a comparison. */
    enum Part {
        PHASES,
        OPERATIONS,
        FUNCTIONS,
        PATTERNS,
        SCALING,
        TIMELINES
    }

    @Option(
            names = "--show",
            paramLabel = "PART",
            description = "Only phases, operations, functions, patterns or scaling. A picture has timelines, or the"
                    + " functions' box plots.")
    private Optional<Part> part = Optional.empty();

    @Option(names = "--time", paramLabel = "AXIS", description = "For timelines: physical (the default) or logical.")
    private TimeAxis axis = TimeAxis.PHYSICAL;

    @Option(names = "--relative", description = "Give each function's box plots a scale of their own.")
    private boolean isRelative;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "The operations, functions or patterns in a table; 20 by default.")
    private int top = 20;

    @Option(
            names = "--fail-if-slower",
            paramLabel = "SHARE",
            description = "Exit with 3 if a run takes longer than the first by more than this, such as 5%%.")
    private Optional<String> tolerance = Optional.empty();

    @Mixin
    private FormOptions form = new FormOptions();

    @Mixin
    private PictureOptions picture = new PictureOptions();

    private boolean isSlower;

    @Override
    int status() {
        return isSlower ? SLOWER : 0;
    }

    /** A bare 5 might mean 5% or five times. */
    private double shareOf(String text) {
        if (!text.matches("\\d+(\\.\\d+)? ?%|0|0?\\.\\d+")) {
            throw misuse("--fail-if-slower takes a share, such as 5% or 0.05");
        }
        return Double.parseDouble(text.replace("%", "")) / (text.endsWith("%") ? 100 : 1);
    }

    private void check() {
        form.check(this);
        form.output.ifPresent(output -> picture.check(output, this));
        checkTop(top);
        if (paths().size() < 2) {
            throw misuse("give two traces or more");
        }
        if (part.filter(chosen -> chosen != Part.FUNCTIONS && chosen == Part.TIMELINES != form.output.isPresent())
                .isPresent()) {
            throw misuse("timelines need --output, and only they and functions can be drawn");
        }
    }

    @Override
    void run() throws IOException {
        check();
        Terms terms = terms();
        double allowed = tolerance.map(this::shareOf).orElse(Double.POSITIVE_INFINITY);
        List<Entrant> entrants = open(form.output);
        Comparison comparison = withProgress(bar -> Comparison.of(entrants, terms, bar));
        if (form.output.isPresent()) {
            draw(comparison, entrants, form.output.get());
        } else if (form.isJson) {
            CommonJson.print(new ComparisonJson(comparison).toJson(), out());
        } else if (form.isCsv) {
            ComparisonValues values = new ComparisonValues(comparison);
            TextTable.printCsv(
                    switch (part.orElse(Part.FUNCTIONS)) {
                        case PHASES -> values.phases();
                        case OPERATIONS -> values.operations();
                        case PATTERNS -> values.patterns();
                        case SCALING -> values.scaling();
                        default -> values.functions();
                    },
                    out());
        } else {
            print(comparison);
        }
        out().flush();
        for (int run = 0; run < entrants.size(); run++) {
            String name = entrants.get(run).name();
            if (tolerance.isPresent() && comparison.isCutShort(run)) {
                throw new TraceException(name, "ends before its run did, so --fail-if-slower cannot judge it");
            }
            if (comparison.slowdown(run) > allowed) {
                isSlower = true;
                say(name + " is slower than "
                        + entrants.get(0).name() + ": " + ComparisonListings.change(comparison.slowdown(run))
                        + ", where " + tolerance.orElseThrow() + " is allowed");
            }
        }
    }

    private boolean shows(Part wanted) {
        return part.orElse(wanted) == wanted;
    }

    private void print(Comparison comparison) {
        ComparisonListings listings = new ComparisonListings(comparison);
        PhaseListings phases = new PhaseListings(comparison);
        List<Listing> operations = part.isPresent() ? phases.operations() : phases.chiefOperations();
        listings.verdicts().stream().map(Words::printable).forEach(out()::println);
        out().println();
        TextTable.print(listings.overview(), out());
        Stream.of(Part.values())
                .filter(this::shows)
                .flatMap(each -> switch (each) {
                    case PHASES -> Stream.of(phases.phases());
                    case OPERATIONS -> operations.stream().map(table -> table.first(top));
                    case FUNCTIONS -> Stream.of(listings.functions().first(top));
                    case PATTERNS -> Stream.of(listings.patterns(top));
                    case SCALING -> Stream.of(listings.scaling());
                    case TIMELINES -> Stream.<Listing>empty();
                })
                .forEach(table -> TextTable.print(table, out()));
        listings.remarks().stream().map(Words::printable).forEach(out()::println);
    }

    private void draw(Comparison comparison, List<Entrant> entrants, Path output) throws IOException {
        if (shows(Part.TIMELINES)) {
            Timelines timelines = new Timelines(comparison, chartsOf(entrants), axis);
            int height = timelines.heightFor(picture.height());
            picture.write(timelines.picture(picture.width(), height, picture.palette()), height, output);
            return;
        }
        Figure boxes =
                new BoxPlots(comparison, isRelative, picture.palette()).figure(picture.height() - FigureLayout.HEADING);
        picture.write(new ComparisonListings(comparison).functionVerdict(), BoxPlots.NOTE, Optional.of(boxes), output);
    }
}
