package org.commglyph.chart;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.commglyph.chart.messages.MessageLines;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Lane;
import org.commglyph.chart.scene.Rows;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.ThreadRows;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.display.draw.Typeface;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;

/** What is drawn over a picture without laying it out again: the selection, bookmarks and frames. */
public final class Overlay {
    private static final Typeface SMALL = new Typeface(10, false);
    /** A selected interval is outlined at least so large. */
    private static final double SMALLEST = 7;
    /** Of a selected call's messages so many are traced, and of a glyph's times so many outlined. */
    private static final int MOST_LINES = 64;
    /** More frames than this are drawn thin, so that they do not hide the plot. */
    private static final int MOST_THICK = 8;

    /** The height of a bookmark's text. */
    private static final double NOTE = 15;

    private final Chart chart;
    private final Picture picture;
    private final Scene scene;
    private final Frame frame;
    private final int accent;
    private final List<Shape> shapes = new ArrayList<>();

    public Overlay(Chart chart, Picture picture) {
        this.picture = picture;
        this.chart = chart;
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
        int call = item.call(scene.trace());
        (item instanceof Item.Message end
                        ? IntStream.of(end.message())
                        : actions.messagesOf(actions.ofCall(call)).limit(MOST_LINES))
                .forEach(message -> MessageLines.lineOf(scene, message).ifPresent(line -> {
                    shapes.add(line.drawn(5, Colours.faded(scene.palette().paper(), 0.8)));
                    shapes.add(line.drawn(3, accent));
                }));
        int rank = item.rankIn(scene.trace()).orElseThrow();
        if (scene.rows().rowOf(rank) != Rows.HIDDEN) {
            Span time = item.extent(scene.run(), frame.axis());
            Span own = frame.rows()
                    .clamp(pixels(scene.yOf(rank) - frame.rowHeight() / 2, scene.yOf(rank) + frame.rowHeight() / 2));
            shapes.add(
                    new Shape.Box(2, own.from(), frame.columns().to() - 2, own.length(), Colours.faded(accent, 0.16)));
            outline(new Viewport(frame.axis(), time, new ThreadRows(scene).of(rank, call)));
            int path = scene.trace().calls().path(call);
            Predicate<Lane> hasCall = lane -> call != Calls.NONE && lane.pathOf(scene.trace(), call) == path;
            scene.rows()
                    .within(scene.rows().rowsOf(rank))
                    .filter(row -> scene.rows().lane(row).filter(hasCall).isPresent())
                    .forEach(row -> outline(new Viewport(frame.axis(), time, new Span(row, row + 1))));
        }
    }

    /** Frames its labels, and its rounds at their own times. Rounds that touch share a frame. */
    private void select(Item.Glyph glyph) {
        IntSet own = new IntOpenHashSet(glyph.occurrences());
        picture.labels().stream()
                .filter(label -> IntStream.of(label.occurrences()).anyMatch(own::contains))
                .forEach(label -> shapes.add(new Shape.Box(
                        label.area().from(), 2, label.area().length(), Frame.TOP - 12, Colours.faded(accent, 0.12))));
        List<Span> frames = new ArrayList<>();
        IntStream.of(glyph.occurrences())
                .mapToObj(scene::pixelsOf)
                .filter(frame.columns()::overlaps)
                .sorted(Comparator.comparingDouble(Span::from))
                .forEach(round -> {
                    int last = frames.size() - 1;
                    frames.add(
                            last >= 0 && round.from() < frames.get(last).to() + 1
                                    ? frames.remove(last).with(round)
                                    : round);
                });
        for (Span across : frames.size() > MOST_LINES ? List.<Span>of() : frames) {
            shapes.addAll(Shape.frame(
                    frame.columns().clamp(across), frame.rows(), frames.size() > MOST_THICK ? 1 : 2, accent));
        }
    }

    /** Frames a part of the run, if it is in view. */
    public void outline(Viewport part) {
        Span across = pixels(frame.x(part.time().from()), frame.x(part.time().to()));
        Span down = pixels(frame.y(part.rows().from()), frame.y(part.rows().to()));
        if (across.overlaps(frame.columns()) && down.overlaps(frame.rows())) {
            shapes.addAll(
                    Shape.frame(frame.columns().clamp(across), frame.rows().clamp(down), 2, accent));
        }
    }

    private static Span pixels(double from, double to) {
        return Span.around((from + to) / 2, Math.max(SMALLEST, to - from));
    }

    /** Marks a stretch of the time axis, which may be a point. */
    public void shade(Span time, int colour) {
        Span across = frame.x(time);
        Span inside = frame.columns().clamp(across);
        shapes.add(frame.stripe(inside.from(), inside.length(), Colours.faded(colour, 0.12)));
        DoubleStream.of(across.from(), across.to())
                .filter(frame.columns()::contains)
                .forEach(x -> shapes.add(frame.stripe(Math.floor(x), 1, colour)));
    }

    /** One on a call has its text on that rank's row, and any other at the bottom. A text gives way to a later one. */
    public void show(List<Bookmark> bookmarks) {
        List<Shape.Box> taken = new ArrayList<>();
        for (Bookmark each : bookmarks.stream()
                .sorted(Comparator.comparingLong((Bookmark mark) -> mark.time().from())
                        .reversed())
                .toList()) {
            Span time = each.on(chart, frame.axis());
            double x = frame.x(time.from());
            Optional<Item> call = each.callIn(scene.trace());
            double middle = call.isEmpty()
                    ? frame.rows().to() - NOTE / 2
                    : scene.yOf(each.rank().getAsInt());
            shade(call.isEmpty() ? time : Span.around(time.from(), 0), each.colour());
            if (frame.columns().contains(x) && frame.rows().contains(middle)) {
                String rank =
                        call.isEmpty() ? "" : scene.trace().labelOf(each.rank().getAsInt()) + ": ";
                String label = SMALL.fit(rank + each.label(), 240);
                Span across = new Span(x, x + SMALL.width(label) + 10).within(frame.columns());
                Span down = Span.around(middle, NOTE).within(frame.rows());
                if (taken.stream()
                        .noneMatch(other -> across.overlaps(new Span(other.x(), other.x() + other.width()))
                                && Math.abs(other.y() - down.from()) < NOTE)) {
                    taken.add(new Shape.Box(
                            across.from(),
                            down.from(),
                            across.length(),
                            NOTE,
                            scene.palette().paper()));
                    shapes.add(taken.get(taken.size() - 1));
                    shapes.add(new Shape.Text(
                            label,
                            across.from() + 7,
                            0,
                            down.from() + 11,
                            SMALL,
                            scene.palette().ink()));
                }
                shapes.add(new Shape.Box(
                        across.from() < x ? x - 1 : x, down.from(), across.from() < x ? 2 : 5, NOTE, each.colour()));
            }
        }
    }
}
