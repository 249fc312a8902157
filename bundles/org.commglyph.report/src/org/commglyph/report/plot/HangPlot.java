package org.commglyph.report.plot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Hang;
import org.commglyph.analysis.delays.Place;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.Axis;
import org.commglyph.display.figure.Figure;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.trace.Calls;
import org.commglyph.trace.text.Words;

/**
 * Who waits for whom in a hang, as a tree: the culprits come first, and under each line are the ranks that wait for it.
 */
public final class HangPlot {
    /** In shares of the figure's width. */
    private static final double INDENT = 0.04;

    private static final int MOST_LINES = 24;
    /** In pixels. */
    private static final int LINE = 24;

    /** Ranks that are at one place, and equally far from the culprits. */
    private record Line(List<Integer> ranks, String state, List<Integer> waitingFor, int call, int distance) {
        String label() {
            return Words.capital(Words.ranks(ranks)) + ": " + state
                    + (waitingFor.isEmpty() ? "" : ", for " + Words.stretches(waitingFor));
        }
    }

    private final Delays delays;
    private final Palette palette;
    private final List<Line> lines = new ArrayList<>();
    private final List<Figure.Block> blocks = new ArrayList<>();
    private final Set<Line> drawn = new LinkedHashSet<>();

    private HangPlot(Delays delays, Hang hang, Palette palette) {
        this.delays = delays;
        this.palette = palette;
        Stream<Line> absent = hang.absent().stream()
                .map(each -> new Line(List.of(each.rank()), stateOf(each), List.of(), each.call(), 0));
        Stream<Line> stuck = hang.stuck().stream()
                .map(each -> new Line(
                        each.ranks(),
                        delays.placeOf(each.calls().get(0)).toString(),
                        each.waitingFor(),
                        each.calls().get(0),
                        each.distance()));
        Stream.concat(absent, stuck)
                .collect(Collectors.groupingBy(
                        line -> List.of(line.state, line.distance), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(alike -> lines.add(new Line(
                        union(alike, Line::ranks),
                        alike.get(0).state,
                        union(alike, Line::waitingFor),
                        alike.get(0).call,
                        alike.get(0).distance)));
        lines.forEach(line -> draw(line, 0));
    }

    private static List<Integer> union(List<Line> alike, Function<Line, List<Integer>> ranks) {
        return alike.stream()
                .map(ranks)
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .toList();
    }

    private String stateOf(Hang.Absent absent) {
        Place place = delays.placeOf(absent.call());
        return switch (absent.state()) {
            case UNRECORDED -> "no record";
            case IDLE -> "nothing launched";
            case OVERTAKEN -> "left behind in " + place;
            case INSIDE -> "in " + place;
            case AFTER -> absent.call() == Calls.NONE ? "no call" : "silent since " + place;
        };
    }

    private void draw(Line line, int depth) {
        if (drawn.size() == MOST_LINES || !drawn.add(line)) {
            return;
        }
        int row = drawn.size() - 1;
        Link link = Links.toCall(delays, line.call);
        int colour = Colours.mix(
                palette.paper(),
                line.distance == 0 ? palette.waiting() : palette.series(0),
                line.distance == 0 ? 0.55 : 0.25);
        blocks.add(new Figure.Block(
                new Span(depth * INDENT, 1),
                new Span(row + 0.08, row + 0.92),
                colour,
                line.label(),
                line::label,
                () -> link));
        for (Line other : lines) {
            if (other.distance == line.distance + 1
                    && !drawn.contains(other)
                    && drawn.size() < MOST_LINES
                    && !Collections.disjoint(new HashSet<>(other.waitingFor), line.ranks)) {
                double x = (depth + 0.5) * INDENT;
                double y = drawn.size() + 0.5;
                blocks.add(new Figure.Block(
                        new Span(x, x), new Span(row + 0.92, y), palette.muted(), other::label, () -> Link.NONE));
                blocks.add(new Figure.Block(
                        new Span(x, (depth + 1) * INDENT),
                        new Span(y, y),
                        palette.muted(),
                        other::label,
                        () -> Link.NONE));
                draw(other, depth + 1);
            }
        }
    }

    /** Each of its lines has a unit of the y axis. Empty if the run does not hang. */
    public static Optional<Figure> figureOf(Delays delays, Palette palette) {
        return delays.hang().map(hang -> new HangPlot(delays, hang, palette).figure());
    }

    /** In pixels, for one of its figures. */
    public static int heightOf(Figure figure) {
        return FigureLayout.MARGINS + LINE * (int) figure.y().range().length();
    }

    private Figure figure() {
        return new Figure(
                new Axis.Named("Each line waits for the one that it hangs from.", new Span(0, 1), at -> "", false),
                new Axis.Named("Who waits for whom", new Span(0, drawn.size()), at -> "", false),
                blocks,
                List.of());
    }

    static Plot of(Question question, Scope scope, Optional<Delays> found) {
        Optional<HangPlot> known =
                found.flatMap(delays -> delays.hang().map(hang -> new HangPlot(delays, hang, question.palette())));
        if (known.isEmpty()) {
            return Plot.lacking(
                    scope, found.isEmpty() ? "Whether the run hangs is not known yet." : "The run does not hang.");
        }
        HangPlot plot = known.get();
        return new Plot(scope, "As the trace ends. The culprits come first.", plot.table(), plot.figure());
    }

    /** The same in words, with at most so many lines. */
    public static Listing listingOf(Delays delays, Hang hang, int most) {
        return new HangPlot(delays, hang, Palette.LIGHT).table().inWords(Statistic.HANG.label(), "", most);
    }

    private Listing table() {
        return new Columns<>(lines::stream)
                .add("ranks", "Ranks", Unit.TEXT, line -> Words.stretches(line.ranks))
                .add("waitingFor", "Waiting for", Unit.TEXT, line -> Words.stretches(line.waitingFor))
                .add("state", "Where", Unit.TEXT, Line::state)
                .linkedTo(line -> Links.toCall(delays, line.call))
                .lazily();
    }
}
