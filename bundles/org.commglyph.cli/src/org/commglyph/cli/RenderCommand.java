package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.RunPart;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Clock;
import org.commglyph.chart.Look;
import org.commglyph.chart.MessageStyle;
import org.commglyph.chart.Span;
import org.commglyph.chart.TimeAxis;
import org.commglyph.chart.Viewport;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.explore.Plate;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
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

    @Option(
            names = "--window",
            paramLabel = "FROM:TO",
            description = "Steps (10:29) or times (1.5ms:2ms), both ends included; 0: is the whole run.")
    private Range window = Range.ALL;

    @Option(names = "--ranks", paramLabel = "FROM:TO", description = "The ranks to show, both ends included.")
    private Range ranks = Range.ALL;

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
        check(() -> part.check(source, window));
        picture.check(output, this);
        source.checkOutput(output);
    }

    @Override
    void run(Run run) throws IOException {
        Chart chart = new Chart(run);
        if (showsPath || colourBy(run.trace()).needsDelays()) { chart.setDelays(delays(run)); } else if (!isGrowing()) { delaysUnlessKept(run).ifPresent(chart::setDelays); }
        TimeAxis axis = chosenAxis.orElse(chart.bestAxis());
        if (axis == TimeAxis.LOGICAL) {
            requireChares(run, part);
        }
        Span time = partOf(run, part)
                .map(own -> spanOf(own, chart, axis))
                .orElseGet(
                        () -> window.equals(Range.ALL) ? chart.first(axis).time() : checked(() -> time(chart, axis)));
        Span rows = checked(() -> ranks.counted(chart.whole(axis).rows(), "--ranks"));
        Look look = chart.plain().with(style).with(colourBy(run.trace())).with(picture.palette(), 1);

        picture.write(
                Plate.of(
                        chart,
                        new Viewport(axis, time, rows),
                        look.with(chart.delays(), showsPath),
                        picture.width(),
                        picture.height()),
                picture.height(),
                output);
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
                : new Span(clock.position(axis, chosen.from()), clock.position(axis, chosen.to()));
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
        Summary summary = chart.run().trace().summary();
        long from = summary.start();
        long to = summary.end();
        if (window.isTime()) {
            from = window.first(from);
            to = window.last(to);
        } else {
            Span steps = window.counted(clock.whole(TimeAxis.LOGICAL), "--window");
            if (axis == TimeAxis.LOGICAL) {
                return steps;
            }
            from = clock.time(TimeAxis.LOGICAL, steps.from());
            to = clock.time(TimeAxis.LOGICAL, steps.to());
        }
        Span time = new Span(clock.position(axis, from), clock.position(axis, to));
        if (time.length() <= 0) {
            throw misuse("--window holds nothing of the trace, which runs from " + Words.time(summary.start()) + " to "
                    + Words.time(summary.end()));
        }
        return time;
    }
}
