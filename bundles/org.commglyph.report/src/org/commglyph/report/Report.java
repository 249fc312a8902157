package org.commglyph.report;

import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.analysis.program.Structure;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.chart.Chart;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.display.page.HtmlPage;
import org.commglyph.explore.Plate;
import org.commglyph.report.plot.HangPlot;
import org.commglyph.report.plot.Plot;
import org.commglyph.report.plot.Question;
import org.commglyph.report.plot.Statistic;
import org.commglyph.report.text.DelayListings;
import org.commglyph.report.text.Diagnosis;
import org.commglyph.report.text.OutlineText;
import org.commglyph.report.text.PatternListing;
import org.commglyph.report.text.Synopsis;
import org.commglyph.trace.Abridgement;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** One page on a run, for a colleague who has neither the trace nor Commglyph. */
public final class Report {

    private static final int HEIGHT = 520;
    private static final int PLOT_HEIGHT = 300;
    private static final int MAP_HEIGHT = 260;
    private static final int MAPPED_ITERATIONS = 6;
    private static final int LINES = 10;
    private static final int PATTERNS = 40;
    private static final int OUTLINE_LINES = 60;

    private final Chart chart;
    private final Run run;
    private final Optional<Delays> delays;

    private final HtmlPage page;
    private final Excerpts excerpts;

    /** With a finder it has excerpts of the source. Only a digest's run needs no delays. */
    public Report(String name, Run run, Optional<Delays> delays, Optional<SourceFinder> finder) {
        this.run = run;
        this.delays = delays;
        excerpts = new Excerpts(finder);
        chart = new Chart(run);
        delays.ifPresent(chart::setDelays);
        page = new HtmlPage("Communication in " + name, excerpts::numberOf);
    }

    public void write(OutputStream out) throws IOException {
        Summary summary = run.trace().summary();
        Optional<Verdict> verdict = chart.verdict();
        Diagnosis diagnosis = Diagnosis.of(run, verdict, Progress.NONE);
        Synopsis synopsis = Synopsis.of(run, verdict);
        page.section("Summary");
        page.paragraph(synopsis.headline() + ".");
        Optional<Figure> hang = delays.flatMap(found -> HangPlot.figureOf(found, Palette.LIGHT));
        if (hang.isPresent()) {
            page.figure(hang.get(), HtmlPage.WIDTH, HangPlot.heightOf(hang.get()));
        }
        draw(chart.first(chart.bestAxis()), chart.plain());
        synopsis.listings().forEach(page::subsection);

        run.trace().abridgement().map(Abridgement::describe).ifPresent(page::paragraph);
        addMaps();
        diagnosis.overview().stream()
                .filter(listing -> !listing.title().equals(DelayListings.FINDINGS))
                .forEach(page::section);
        page.section("The whole run");
        page.paragraph("Where messages are too many to draw, a glyph shows their pattern as a sketch, not"
                + " to scale. Among thin rows a brown bar marks a late rank.");
        Look plain = chart.plain();
        Look byLateness = plain.with(new ColourBy(ColourBy.Kind.LATENESS, "")).with(delays, false);
        page.heading("Logical time" + (delays.isPresent() ? ", by lateness" : ""));
        draw(chart.whole(TimeAxis.LOGICAL), delays.isPresent() ? byLateness : plain);
        page.heading(
                "Physical time" + (delays.flatMap(Delays::criticalPath).isPresent() ? ", with the critical path" : ""));
        draw(chart.whole(TimeAxis.PHYSICAL), plain.with(delays, delays.isPresent()));
        page.section(PatternListing.of(run.patterns().all(), delays.flatMap(Delays::totals))
                .first(PATTERNS));
        List<String> outline = OutlineText.lines(run);
        page.heading("Outline");
        page.lines(
                Stream.concat(
                                outline.stream().limit(OUTLINE_LINES),
                                Stream.of("…").filter(more -> outline.size() > OUTLINE_LINES))
                        .toList(),
                -1);
        page.section("Delays");
        diagnosis.details().stream()
                .filter(listing -> !listing.headings().isEmpty())
                .forEach(listing -> page.subsection(listing.first(LINES)));
        addStatistics();
        page.section("Limits of the trace");
        page.paragraph("It has " + Words.count(run.patterns().messages(), "message") + " in "
                + Words.count(run.steps().count(), "logical step") + "; "
                + Formula.join(
                        summary.provenance().format(), summary.provenance().producer()) + ".");
        Stream.concat(diagnosis.remarks().stream(), run.damage().stream().map(damage -> "Damage: " + damage + "."))
                .forEach(page::paragraph);
        excerpts.addTo(page, summary.provenance());
        page.write(out);
    }

    private void draw(Viewport viewport, Look look) throws IOException {
        page.picture(Plate.of(chart, viewport, look, HtmlPage.WIDTH, HEIGHT), HtmlPage.WIDTH, HEIGHT);
    }

    /** The main loop by each measure, and its computing in a few iterations, to show a load that moves. */
    private void addMaps() throws IOException {
        page.section(Statistic.GRID.label());
        Optional<Structure> structure = delays.map(Delays::structure);
        Scope whole = structure
                .filter(known -> !known.iterations(0, Integer.MAX_VALUE).isEmpty())
                .map(known -> scopeOf(known, 0, Integer.MAX_VALUE))
                .orElse(new Scope(run, Window.ALL, Filter.NONE, Progress.NONE));
        for (String measure : Statistic.GRID.measures(run.trace())) {
            addMap(whole, measure);
        }
        int[] numbers = structure.map(Structure::iterationNumbers).orElse(new int[0]);
        for (int at = 0; at < MAPPED_ITERATIONS && numbers.length >= MAPPED_ITERATIONS; at++) {
            int iteration = numbers[(int) ((numbers.length - 1L) * at / (MAPPED_ITERATIONS - 1))];
            addMap(scopeOf(structure.orElseThrow(), iteration, iteration), "computing");
        }
    }

    private Scope scopeOf(Structure structure, int first, int last) {
        return Scope.ofPart(run, structure.partOf(structure.iterations(first, last)), Filter.NONE, Progress.NONE);
    }

    /** Three stand side by side. */
    private void addMap(Scope scope, String measure) throws IOException {
        int width = HtmlPage.WIDTH / 3 - 8;
        Plot plot = Question.of(Statistic.GRID, run.trace(), width, MAP_HEIGHT)
                .with(measure, true, Palette.LIGHT)
                .answer(scope, delays);
        String title = Words.capital(measure) + ". " + plot.describeScope();
        List<Shape> shapes = FigureLayout.picture(title, plot.note(), plot.figure(), width, MAP_HEIGHT, Palette.LIGHT);
        page.picture(shapes, width, MAP_HEIGHT);
    }

    /** Leaves out what the trace has no data for. */
    private void addStatistics() throws IOException {
        page.section("Statistics");
        Scope scope = new Scope(run, Window.ALL, Filter.NONE, Progress.NONE);
        for (Statistic statistic : EnumSet.complementOf(EnumSet.of(Statistic.GRID, Statistic.HANG))) {
            int width = statistic == Statistic.MATRIX ? HtmlPage.WIDTH / 2 : HtmlPage.WIDTH;
            int height = statistic == Statistic.MATRIX ? HEIGHT : PLOT_HEIGHT;
            Question question = Question.of(statistic, run.trace(), width, height);
            Plot plot = question.answer(scope, delays);
            if (plot.figure().isPresent()) {
                page.heading(question.title());
                page.paragraph(plot.note());
                page.figure(plot.figure().get(), width, height);
            }
            if (statistic == Statistic.FUNCTIONS) {
                page.table(plot.listing("", LINES));
            }
        }
    }
}
