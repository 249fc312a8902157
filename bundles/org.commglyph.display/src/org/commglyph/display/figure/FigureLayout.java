package org.commglyph.display.figure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.display.draw.Abbreviations;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.display.draw.Typeface;

/** A figure as shapes of a given size, and the way back from a pixel to a block. */
public final class FigureLayout {
    /** In pixels, the height that a named row needs. */
    public static final int ROW = 16;

    /** The pixels above and below the blocks. */
    public static final int MARGINS = 58;

    /** The pixels that a whole picture has above its figure. */
    public static final int HEADING = 38;

    private static final Typeface PLAIN = new Typeface(11, false);
    private static final int TOP = 22;
    /** The pixels between two ticks of the y axis, unless each row has its name. */
    private static final int TICK_ROOM = 26;
    /** Labels are cut so as to differ from so many others. */
    private static final int MOST_NAMES = 200;

    private final Figure figure;
    private final Palette palette;
    private final List<Shape> shapes = new ArrayList<>();
    private final Abbreviations blockNames;
    private final Span columns;

    /** From the pixel of the axis's start to that of its end. */
    private final Span rows;

    /** It takes the pixels from {@code top} down to {@code height}. */
    public FigureLayout(Figure figure, int width, int top, int height, Palette palette) {
        this.figure = figure;
        this.palette = palette;
        Span down = new Span(top + TOP, Math.max(top + TOP + 1, height - MARGINS + TOP));
        rows = figure.y() instanceof Axis.Named ? down : new Span(down.to(), down.from());
        boolean namesAll =
                figure.y() instanceof Axis.Named && figure.y().range().length() * ROW <= down.length() + 1;
        List<Axis.Tick> ticks = figure.y().ticks(any -> (namesAll ? ROW - 2 : TICK_ROOM) / down.length());
        List<String> labels = ticks.stream().map(Axis.Tick::label).toList();
        double widestLabel = labels.stream().mapToDouble(PLAIN::width).max().orElse(0);
        double widestKey = figure.legend().stream()
                .mapToDouble(key -> 16 + PLAIN.width(key.name()))
                .max()
                .orElse(4);
        double left = Math.ceil(12 + Math.min(width * 0.35, widestLabel));
        double legend = Math.ceil(Math.min(width * 0.3, 20 + widestKey));
        columns = new Span(left, Math.max(left + 1, width - legend));
        shapes.add(new Shape.Box(0, top, width, height - top, palette.paper()));
        label(figure.y().title(), 6, 0, top + 14);
        Abbreviations rowNames = new Abbreviations(labels);
        for (Axis.Tick tick : ticks) {
            double y = Math.round(y(tick.value()));
            label(rowNames.fit(tick.label(), PLAIN, left - 12), left - 6, 1, y + 4);
            shapes.add(new Shape.Box(left - 3, y, 3, 1, palette.rule()));
        }
        drawX(down);
        blockNames = new Abbreviations(figure.blocks().stream()
                .map(Figure.Block::label)
                .distinct()
                .limit(MOST_NAMES)
                .toList());
        figure.blocks().forEach(this::draw);
        drawLegend(down.from(), legend - 30, (height - top - TOP) / 14);
    }

    private double x(double value) {
        return columns.at(figure.x().range().shareOf(value));
    }

    private double y(double value) {
        return rows.at(figure.y().range().shareOf(value));
    }

    private void label(String text, double x, double anchor, double y) {
        shapes.add(new Shape.Text(text, x, anchor, y, PLAIN, palette.muted()));
    }

    private void drawX(Span down) {
        shapes.add(new Shape.Box(columns.from() - 1, down.from(), 1, down.length(), palette.rule()));
        shapes.add(new Shape.Box(columns.from() - 1, down.to(), columns.length() + 1, 1, palette.rule()));
        double gap = figure.x() instanceof Axis.Named ? 10 : 30;
        for (Axis.Tick tick : figure.x().ticks(label -> (PLAIN.width(label) + gap) / columns.length())) {
            shapes.add(new Shape.Box(Math.round(x(tick.value())), down.to(), 1, 4, palette.rule()));
            label(tick.label(), Math.max(x(tick.value()), PLAIN.width(tick.label()) / 2), 0.5, down.to() + 16);
        }
        label(figure.x().title(), columns.middle(), 0.5, down.to() + 31);
    }

    /** Whole pixels, so that neighbours leave no seam; and enough of them to be seen. */
    private Shape.Box boxOf(Figure.Block block) {
        int least = block.x().length() == 0 && block.y().length() == 0
                ? 3
                : block.x().length() == 0 || block.y().length() == 0 ? 2 : 1;
        Span across = Span.between(
                Math.round(x(block.x().from())), Math.round(x(block.x().to())));
        Span down = Span.between(
                Math.round(y(block.y().from())), Math.round(y(block.y().to())));
        return new Shape.Box(
                across.from() - (across.length() == 0 ? least / 2 : 0),
                down.from() - (down.length() == 0 ? (least + 1) / 2 : 0),
                Math.max(least, across.length()),
                Math.max(least, down.length()),
                block.colour());
    }

    /** A large block has an edge, since a program's own functions are all pale. */
    private void draw(Figure.Block block) {
        Shape.Box box = boxOf(block);
        if (block.colour() == Figure.Block.CLEAR) {
            label(PLAIN.fit(block.label(), box.width()), box.x(), 0, box.y() + box.height() - 3);
            return;
        }
        if (box.width() > 9 && box.height() > 3) {
            drawEdged(box);
        } else {
            shapes.add(box);
        }
        if (!block.label().isEmpty()
                && box.width() > Math.min(30, PLAIN.width(block.label()) + 6)
                && box.height() > 11) {
            String name = blockNames.fit(block.label(), PLAIN, box.width() - 6);
            shapes.add(new Shape.Text(name, box.x() + 3, 0, box.y() + box.height() / 2 + 4, PLAIN, palette.ink()));
        }
    }

    private void drawEdged(Shape.Box box) {
        shapes.add(new Shape.Box(
                box.x(), box.y(), box.width(), box.height(), Colours.mix(box.colour(), palette.ink(), 0.2)));
        shapes.add(new Shape.Box(box.x(), box.y() + 1, box.width() - 1, box.height() - 1, box.colour()));
    }

    private void drawLegend(double top, double room, int lines) {
        List<Key> keys = figure.legend();
        for (int line = 0; line < Math.min(lines, keys.size()); line++) {
            boolean isCut = line == lines - 1 && lines < keys.size();
            if (!isCut) {
                drawEdged(new Shape.Box(
                        columns.to() + 14,
                        top + 14 * line,
                        10,
                        10,
                        keys.get(line).colour()));
            }
            String name = Abbreviations.of(keys).fit(keys.get(line).name(), PLAIN, room);
            label(isCut ? keys.size() - line + " more" : name, columns.to() + 28, 0, top + 14 * line + 9);
        }
    }

    public List<Shape> shapes() {
        return Collections.unmodifiableList(shapes);
    }

    /** The top block at a pixel, or else one within two of it. */
    public Optional<Figure.Block> blockAt(double x, double y) {
        return IntStream.of(0, 2)
                .boxed()
                .flatMap(slack -> figure.blocks().stream()
                        .filter(block -> {
                            Shape.Box box = boxOf(block);
                            return x >= box.x() - slack
                                    && x < box.x() + box.width() + slack
                                    && y >= box.y() - slack
                                    && y < box.y() + box.height() + slack;
                        })
                        .reduce((lower, upper) -> upper)
                        .stream())
                .findFirst();
    }

    /** The share of the x axis that lies before a pixel. */
    public double shareOfX(double pixel) {
        return columns.shareOf(columns.clamp(pixel));
    }

    public double shareOfY(double pixel) {
        return new Span(0, 1).clamp(rows.shareOf(pixel));
    }

    /** A whole picture of a plot: its title and note, over its figure if it has one. */
    public static List<Shape> picture(
            String title, String note, Optional<Figure> shown, int width, int height, Palette palette) {
        List<Shape> all = new ArrayList<>(List.of(
                new Shape.Box(0, 0, width, height, palette.paper()),
                new Shape.Text(PLAIN.fit(title, width / 1.15 - 12), 6, 0, 16, new Typeface(11, true), palette.ink()),
                new Shape.Text(PLAIN.fit(note, width - 12), 6, 0, 31, PLAIN, palette.ink())));
        shown.ifPresent(figure -> all.addAll(new FigureLayout(figure, width, HEADING, height, palette).shapes));
        return all;
    }
}
