package org.commglyph.report.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Distribution;
import org.commglyph.analysis.compare.FunctionMatch;
import org.commglyph.analysis.compare.Standing;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.text.Words;

/**
 * For each function a box of each run's ranks, with the ranks as points.
 *
 * @param isRelative whether each function has a scale of its own, so that the small ones can be read
 */
public record BoxPlots(Comparison comparison, boolean isRelative, Palette palette) {
    public static final String NOTE =
            "A box spans the middle half of the ranks, with a line at the median. Each point is a rank.";
    /** In pixels, for each run and between two functions. */
    private static final int BOX = 14;

    private static final int GAP = 8;

    private int rowHeight() {
        return BOX * comparison.runs().size() + GAP;
    }

    /** That of a figure with so many functions, if there are as many. */
    public int heightFor(int functions) {
        return FigureLayout.MARGINS
                + rowHeight() * Math.min(functions, comparison.functions().size());
    }

    private static long mostOf(FunctionMatch function) {
        return function.runs().stream()
                .mapToLong(each -> each.quartiles().get(4))
                .max()
                .orElse(0);
    }

    /** With the functions that differ most, as many as fit. */
    public Figure figure(int height) {
        List<FunctionMatch> all = comparison.functions();
        List<FunctionMatch> shown =
                all.subList(0, Math.min(all.size(), Math.max(1, (height - FigureLayout.MARGINS) / rowHeight())));
        int runs = comparison.runs().size();
        List<Figure.Block> blocks = new ArrayList<>();
        for (int row = 0; row < shown.size(); row++) {
            Span lanes = Span.around(row + 0.5, 1 - (double) GAP / rowHeight());
            for (int run = 0; run < runs; run++) {
                Span lane = Span.around(lanes.at((run + 0.5) / runs), 0.8 * lanes.length() / runs);
                addBox(shown.get(row), run, lane, blocks);
            }
        }
        long most = shown.stream().mapToLong(BoxPlots::mostOf).max().orElse(0);
        Axis x = isRelative
                ? Axis.Measured.upTo("a rank's exclusive time, of the function's longest,", Unit.SHARE, 1)
                : Axis.Measured.upTo("a rank's exclusive time", Unit.DURATION, most);
        String rows = shown.size() < all.size()
                ? "the " + shown.size() + " most different of " + all.size() + " functions"
                : "function";
        Axis y = new Axis.Named(rows, new Span(0, shown.size()), row -> nameOf(shown.get(row)), false);
        return new Figure(
                x,
                y,
                blocks,
                palette.legendOf(comparison.runs().stream().map(Standing::name).toList()));
    }

    private String nameOf(FunctionMatch function) {
        return function.name() + (isRelative ? " (" + Words.duration(mostOf(function)) + ")" : "");
    }

    private void addBox(FunctionMatch function, int run, Span lane, List<Figure.Block> blocks) {
        Distribution times = function.runs().get(run);
        if (times.isAbsent()) {
            return;
        }
        double unit = isRelative ? Math.max(1, mostOf(function)) : 1;
        double[] at =
                times.quartiles().stream().mapToDouble(nanos -> nanos / unit).toArray();
        int colour = palette.series(run);
        String name = function.name() + " in " + comparison.runs().get(run).name();
        Supplier<Link> link = () -> Link.toCode(times.sources(), run);
        Supplier<String> tip = () -> name + "\nleast, quartiles and most: "
                + times.quartiles().stream().map(Words::duration).collect(Collectors.joining(", "));
        int pale = Colours.mix(palette.paper(), colour, 0.3);
        blocks.add(new Figure.Block(new Span(at[0], at[4]), Span.around(lane.middle(), 0), pale, tip, link));
        blocks.add(new Figure.Block(new Span(at[1], at[3]), lane, pale, tip, link));
        // The golden ratio spreads neighbouring ranks evenly across the box.
        times.points()
                .forEach(point -> blocks.add(new Figure.Block(
                        Span.around(point.nanos() / unit, 0),
                        Span.around(lane.at(0.15 + 0.7 * (point.rank() * 0.618034 % 1)), 0),
                        colour,
                        () -> name + "\nrank " + point.rank() + ": " + Words.duration(point.nanos()),
                        link)));
        blocks.add(new Figure.Block(Span.around(at[2], 0), lane, palette.ink(), tip, link));
    }
}
