package org.commglyph.chart;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.commglyph.chart.draw.Colours;
import org.commglyph.chart.draw.Shape;
import org.commglyph.chart.draw.Typeface;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;

/** What is drawn over a picture without laying it out again: the selection, bookmarks and frames. */
public final class Overlay {
    private static final Typeface SMALL = new Typeface(10, false);
    /** A selected interval is outlined at least so large. */
    private static final double SMALLEST = 7;
    /** Of a selected call's messages so many are traced, and of a fold's rounds so many shaded. */
    private static final int MOST_LINES = 64;

    private final Clock clock;
    private final Picture picture;
    private final Scene scene;
    private final Frame frame;
    private final int accent;
    private final List<Shape> shapes = new ArrayList<>();

    public Overlay(Chart chart, Picture picture) {
        this.picture = picture;
        clock = chart.clock();
        frame = picture.frame();
        scene = new Scene(chart.run(), frame, picture.look());
        accent = scene.palette().accent();
    }

    public List<Shape> shapes() {
        return shapes;
    }

    public void select(Item item) {
        if (item instanceof Item.Glyph glyph) {
            select(glyph);
            return;
        }
        Actions actions = scene.trace().actions();
        int call = item instanceof Item.Message end ? end.call(scene.trace()) : ((Item.Call) item).call();
        (item instanceof Item.Message end
                        ? IntStream.of(end.message())
                        : actions.messagesOf(actions.ofCall(call)).limit(MOST_LINES))
                .forEach(message -> MessageLines.lineOf(scene, message).ifPresent(line -> {
                    shapes.add(new Shape.Line(
                            line.x1(),
                            line.y1(),
                            line.x2(),
                            line.y2(),
                            5,
                            Colours.faded(scene.palette().paper(), 0.8)));
                    shapes.add(new Shape.Line(line.x1(), line.y1(), line.x2(), line.y2(), 3, accent));
                }));
        int rank = item.rankIn(scene.trace()).orElseThrow();
        if (scene.rows().rowOf(rank) != Rows.HIDDEN) {
            Span time = item.extent(scene.run(), frame.viewport().axis());
            outline(new Viewport(frame.viewport().axis(), time, new ThreadRows(scene).of(rank, call)));
            scene.rows()
                    .within(scene.rows().rowsOf(rank))
                    .filter(row -> scene.rows()
                            .lane(row)
                            .filter(lane -> call != Calls.NONE
                                    && lane.pathOf(scene.trace(), call)
                                            == scene.trace().calls().path(call))
                            .isPresent())
                    .forEach(row -> outline(new Viewport(frame.viewport().axis(), time, new Span(row, row + 1))));
        }
    }

    /**
     * Its own glyphs are outlined boldly, and the pattern's others thinly. A fold does not lie on its rounds, so those
     * are shaded if there are lines to go with them or only one is selected.
     */
    private void select(Item.Glyph glyph) {
        IntSet own = new IntOpenHashSet(glyph.occurrences());
        for (Slot slot : picture.slots()) {
            if (slot.pattern().index() == glyph.pattern().index()) {
                double half = Math.min(slot.room(), Math.max(slot.area().length(), 2 * Placement.NARROWEST)) / 2;
                int[] chosen =
                        IntStream.of(slot.occurrences()).filter(own::contains).toArray();
                boolean isFold = slot.occurrences().length > 1;
                boolean isOnlyLabel = isFold && picture.style() == MessageStyle.LINES;
                box(
                        new Span(Math.round(slot.x() - half), Math.round(slot.x() + half)),
                        new Span(
                                Frame.TOP - 45,
                                isOnlyLabel ? Frame.TOP - 2 : frame.rows().to() + 1),
                        chosen.length > 0 ? 2 : 1,
                        Colours.faded(accent, chosen.length > 0 ? 1 : 0.45));
                if (isFold && chosen.length <= (isOnlyLabel ? MOST_LINES : 1)) {
                    IntStream.of(chosen)
                            .forEach(each -> shade(
                                    Chart.extent(scene.run(), frame.viewport().axis(), each), accent));
                }
            }
        }
    }

    /** Frames a part of the run, if it is in view. */
    public void outline(Viewport part) {
        Span across = pixels(frame.x(part.time().from()), frame.x(part.time().to()));
        Span down = pixels(frame.y(part.rows().from()), frame.y(part.rows().to()));
        if (across.overlaps(frame.columns()) && down.overlaps(frame.rows())) {
            box(frame.columns().clamp(across), frame.rows().clamp(down), 2, accent);
        }
    }

    private static Span pixels(double from, double to) {
        return Span.around((from + to) / 2, Math.max(SMALLEST, to - from));
    }

    private void box(Span across, Span down, double width, int colour) {
        for (int side = 0; side <= 1; side++) {
            shapes.add(new Shape.Line(across.from(), down.at(side), across.to(), down.at(side), width, colour));
            shapes.add(new Shape.Line(across.at(side), down.from(), across.at(side), down.to(), width, colour));
        }
    }

    /** Marks a stretch of the time axis, which may be a point. */
    public void shade(Span time, int colour) {
        Span across = new Span(frame.x(time.from()), frame.x(time.to()));
        Span inside = frame.columns().clamp(across);
        shapes.add(new Shape.Box(
                inside.from(), Frame.TOP, inside.length(), frame.plotHeight(), Colours.faded(colour, 0.12)));
        DoubleStream.of(across.from(), across.to())
                .filter(frame.columns()::contains)
                .forEach(x -> shapes.add(new Shape.Box(Math.floor(x), Frame.TOP, 1, frame.plotHeight(), colour)));
    }

    /** Each has a flag with its label, which ends where the next one begins. */
    public void show(List<Bookmark> bookmarks) {
        TimeAxis axis = frame.viewport().axis();
        double end = frame.columns().to();
        for (Bookmark each : bookmarks.stream()
                .sorted(Comparator.comparingLong(Bookmark::time).reversed())
                .toList()) {
            Span time =
                    new Span(clock.position(axis, each.time()), clock.position(axis, each.time() + each.duration()));
            shade(time, each.colour());
            double x = frame.x(time.from());
            if (frame.columns().contains(x)) {
                String label = end - x < 30 ? "" : SMALL.fit(each.label(), Math.min(180, end - x - 12));
                double y = frame.rows().to() - 15;
                shapes.add(new Shape.Box(
                        x, y, SMALL.width(label) + 10, 15, scene.palette().paper()));
                shapes.add(new Shape.Box(x, y, 5, 15, each.colour()));
                shapes.add(new Shape.Text(
                        label, x + 7, 0, y + 11, SMALL, scene.palette().ink()));
                end = x;
            }
        }
    }
}
