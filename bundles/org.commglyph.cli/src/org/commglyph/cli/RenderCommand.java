package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.RunPart;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.chart.Chart;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.scene.Clock;
import org.commglyph.chart.scene.Grouping;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.Rows;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.explore.Plate;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "render", description = "Draws a trace's timeline, by default a typical iteration.")
final class RenderCommand extends FollowingCommand {

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "A .png, .svg or .pdf file.")
    private Path output = Path.of("");

    @Option(
            names = "--time",
            paramLabel = "AXIS",
            description = "logical (the default, if the trace has messages) or physical.")
    private Optional<TimeAxis> chosenAxis = Optional.empty();

    @Mixin
    private RanksOption ranks = new RanksOption();

    @Option(names = "--messages", paramLabel = "STYLE", description = "auto (the default), glyphs, lines or none.")
    private MessageStyle style = MessageStyle.AUTO;

    @Option(
            names = "--colour",
            paramLabel = "BY",
            description = "function (the default), group, pattern, duration, size, lateness, differential, waiting,"
                    + " a counter's NAME, or NAME/s for its rate.")
    private String colour = ColourBy.FUNCTION.id();

    @Option(names = "--critical-path", description = "Draw the critical path.")
    private boolean showsPath;

    @Mixin
    private PictureOptions picture = new PictureOptions();

    @Override
    void check(TraceSource source) throws IOException {

        picture.check(output, this);
        source.checkOutput(output);
    }

    @Override
    void run(Run run) throws IOException {
        Chart chart = new Chart(run);
        if (showsPath || colourBy(run.trace()).needsDelays()) {
            chart.setDelays(delays(run));
        } else if (!isGrowing()) {
            delaysUnlessStored(run).ifPresent(chart::setDelays);
        }
        TimeAxis axis = chosenAxis.orElse(chart.bestAxis());
        if (axis == TimeAxis.LOGICAL) {
            requireChares(run);
        }
        Span time = part.needsStructure()
                ? spanOf(partOf(run).orElseThrow(), chart, axis)
                : part.isEmpty() ? chart.first(axis).time() : checked(() -> time(chart, axis));
        check(() -> ranks.checkIn(run.trace()));
        // One range is a zoom, which keeps the lines to other ranks. Any other list is a filter.
        Optional<Span> range = ranks.chosen.within(run.trace().ranks()).map(own -> new Span(own.first(), own.end()));
        Numbers shown = range.isPresent() ? Numbers.ALL : ranks.chosen;
        Rows rows = shown.isAll() ? chart.plain().rows() : new Rows(run.trace(), shown, Grouping.NONE, Set.of());
        Look look = chart.plain()
                .with(style)
                .with(colourBy(run.trace()))
                .with(picture.palette(), 1)
                .with(Filter.NONE.withRanks(shown), rows)
                .with(chart.delays(), showsPath);

        Viewport viewport = new Viewport(axis, time, range.orElse(look.rows().whole()));

        picture.write(Plate.of(chart, viewport, look, picture.width(), picture.height()), picture.height(), output);
    }

    @Override
    Delays findDelays(Run run, Progress progress) {
        return showsPath ? Delays.of(run, progress) : Delays.forSummary(run, progress);
    }

    private ColourBy colourBy(Trace trace) {
        List<ColourBy> offered = ColourBy.offered(trace);
        return offered.stream()
                .filter(each -> each.id().equals(colour))
                .findFirst()
                .orElseThrow(() -> misuse("--colour takes "
                        + Words.printable(offered.stream().map(ColourBy::id).collect(Collectors.joining(", ")))));
    }

    private Span spanOf(RunPart chosen, Chart chart, TimeAxis axis) {
        Clock clock = chart.clock();
        Span span = axis == TimeAxis.LOGICAL
                ? new Span(chosen.firstStep(), chosen.endStep())
                : clock.spanOf(chosen.window(), axis);
        if (span.length() <= 0) {
            throw misuse(chosen.label()
                    + (axis == TimeAxis.LOGICAL
                            ? " has no steps; --time physical shows it"
                            : " takes no time; --time logical shows it"));
        }
        return span;
    }

    private Span time(Chart chart, TimeAxis axis) {
        Clock clock = chart.clock();
        Window whole = chart.run().trace().summary().window();
        Window time = part.timeIn(whole);
        if (!part.steps().isAll()) {
            Numbers.Range steps = part.stepsIn(chart.run());
            if (axis == TimeAxis.LOGICAL) {
                return new Span(steps.first(), steps.end());
            }
            time = new Window(clock.time(TimeAxis.LOGICAL, steps.first()), clock.time(TimeAxis.LOGICAL, steps.end()));
        }
        Span span = time.equals(whole) ? clock.whole(axis) : clock.spanOf(time, axis);
        if (span.length() <= 0) {
            throw misuse("--window takes a time and a later one, such as 1.5ms:2ms");
        }
        return span;
    }
}
