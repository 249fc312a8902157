package org.commglyph.report.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Moment;
import org.commglyph.analysis.compare.Standing;
import org.commglyph.chart.Chart;
import org.commglyph.chart.colour.Hues;
import org.commglyph.chart.scene.Alignment;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.display.draw.Typeface;
import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/**
 * The timelines of compared runs, one over the other. A shared position counts from each run's anchor.
 *
 * @param charts one for each run, with its delays
 */
public record Timelines(Comparison comparison, List<Chart> charts, TimeAxis axis) {
    /** The pixels of a run's heading, and the fewest that it needs with its chart. */
    private static final int HEADING = 20;

    private static final int LOWEST = 190;

    private double position(int run, Moment moment) {
        return axis == TimeAxis.LOGICAL
                ? moment.step()
                : moment.time() - charts.get(run).run().trace().summary().start();
    }

    public Alignment alignmentOf(int run) {
        Standing side = comparison.runs().get(run);
        return new Alignment(
                position(run, side.anchor()), new Span(position(run, side.from()), position(run, side.to())));
    }

    /** The shared positions that hold the compared part of every run. */
    public Span whole() {
        Span all = IntStream.range(0, charts.size())
                .mapToObj(this::alignmentOf)
                .map(place -> place.part().moved(-place.zero()))
                .reduce(Span::with)
                .orElseThrow();
        return new Span(all.from(), Math.max(all.from() + 1, all.to()));
    }

    /** Gives each function the colour that the name it goes by has in the first run. Physical time has no labels. */
    public Look dress(int run, Look look, Palette palette) {

        Map<String, Integer> colours = new HashMap<>(palette.edited());
        for (Function function : comparison.synonyms().functions()) {
            String name = comparison.synonyms().of(function);
            if (!name.isEmpty() && (function.isUseful() || !name.equals(function.name()))) {
                Function alias = Function.named(name, SourceLine.UNKNOWN);
                Key key = Hues.keyOf(palette, alias, charts.get(0).run());
                colours.put(function.name(), key.colour());
            }
        }
        return look.with(palette.with(colours), look.density())
                .with(axis == TimeAxis.PHYSICAL ? MessageStyle.NONE : MessageStyle.AUTO)
                .aligned(Optional.of(alignmentOf(run)));
    }

    /** "real: 16 ranks, 1.2 s". */
    public String headingOf(int run) {
        Standing side = comparison.runs().get(run);
        return side.name() + ": " + Words.count(side.ranks(), "rank") + ", "
                + (axis == TimeAxis.LOGICAL
                        ? Words.count(side.to().step() - side.from().step(), "step") + " in "
                        : "")
                + Words.duration(side.length()) + "; 0 is "
                + comparison.terms().anchor().label();
    }

    /** The pixels at the top of a chart that stay empty, and so are not shown. */
    public int unusedTop() {
        return axis == TimeAxis.PHYSICAL ? 52 : 0;
    }

    /** It is higher than asked for if the runs need that. */
    public int heightFor(int wanted) {
        return Math.max(wanted, (LOWEST - unusedTop()) * charts.size());
    }

    public List<Shape> picture(int width, int height, Palette palette) {
        int share = height / charts.size();
        Typeface bold = new Typeface(12, true);
        List<Shape> shapes = new ArrayList<>(List.of(new Shape.Box(0, 0, width, height, palette.paper())));
        // From the bottom, since a chart's unused top lies under the one above.
        for (int run = charts.size() - 1; run >= 0; run--) {
            Chart chart = charts.get(run);
            int top = run * share;
            Viewport viewport =
                    chart.whole(axis).withTime(whole().moved(alignmentOf(run).zero()));
            chart.draw(
                            Frame.of(viewport, width, share - HEADING + unusedTop()),
                            dress(run, chart.plain(), palette),
                            Progress.NONE)
                    .shapes()
                    .forEach(shape -> shapes.add(shape.lowered(top + HEADING - unusedTop())));
            shapes.add(new Shape.Box(6, top + 6, 10, 10, palette.series(run)));
            shapes.add(new Shape.Text(bold.fit(headingOf(run), width - 28), 22, 0, top + 15, bold, palette.ink()));
        }
        return shapes;
    }
}
