package org.commglyph.chart.messages;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.chart.glyph.Glyphs;
import org.commglyph.chart.glyph.OperationGlyphs;
import org.commglyph.chart.glyph.Pen;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Scene;
import org.commglyph.display.draw.Colours;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.PairIds;

/** Draws each slot's glyph over the ranks that take part, and marks its exceptions. */
public final class GlyphLayer {

    private static final double SHORTEST = 24;
    private static final double MARGIN = 8;
    /** Over this many pixels a glyph fades towards an edge past which its ranks run on. */
    private static final double FADE = 70;

    private static final double MARK = 4;
    /** The pixels across a round's glyph, and across an operation's. */
    private static final double WIDEST_ROUND = 72;

    private static final double LARGEST_OPERATION = 132;
    /** An operation's strokes have a rim of paper, so many pixels wide on both sides together. */
    private static final double RIM = 4;
    /** Of the occurrences in view, this many with exceptions are looked at. */
    private static final int MARKED_OCCURRENCES = 48;

    /** An irregular round of so few messages shows those, and no texture. */
    private static final int FEW_MESSAGES = 4;

    private final Scene scene;
    private final IntFunction<List<Deviation>> deviations;
    private final Frame frame;
    private final List<Shape> shapes;

    private final List<Mark> marks = new ArrayList<>();

    public GlyphLayer(Scene scene, IntFunction<List<Deviation>> deviations, List<Shape> shapes) {
        this.scene = scene;
        this.deviations = deviations;
        frame = scene.frame();
        this.shapes = shapes;
    }

    /** The pixels that a slot's glyph is drawn across. */
    public static Span columnsOf(Slot slot) {
        double room = slot.area().length();
        return Span.around(
                slot.area().middle(),
                slot.item().composite().isPresent()
                        ? Math.min(LARGEST_OPERATION, room - 2 * MARGIN)
                        : Math.min(WIDEST_ROUND, 0.7 * room));
    }

    public void drawGlyph(Slot slot) {
        Span across = columnsOf(slot);
        List<Span> few = fewMessagesOf(slot);
        if (slot.item().composite().isPresent()) {
            drawOperation(slot);
        } else if (few.isEmpty()) {
            drawFormula(slot);
        } else {
            few.forEach(ends -> shapes.add(
                    stroke(scene.palette(), across.from(), ends.from(), across.to(), ends.to(), Pen.Ink.MESSAGE, 1)));
        }
    }

    private Span heightsOf(Slot slot) {
        Span taking = IntStream.of(slot.occurrences())
                .mapToObj(scene::rowsOf)
                .reduce(Span::with)
                .orElseThrow();
        return frame.y(taking);
    }

    /** In the middle of its steps and ranks. */
    private void drawOperation(Slot slot) {
        double size = Math.min(columnsOf(slot).length(), Math.max(SHORTEST, 0.5 * frame.plotHeight()));
        Span down =
                Span.around(frame.rows().clamp(heightsOf(slot)).middle(), size).within(frame.rows());
        List<Shape.Line> strokes = tile(scene, slot.item(), slot.area().middle() - size / 2, down.from(), size);
        strokes.forEach(line ->
                shapes.add(line.drawn(line.width() + RIM, scene.palette().paper())));
        shapes.addAll(strokes);
    }

    /** A glyph in a square, with strokes as thick as suits its size. */
    public static List<Shape.Line> tile(Scene scene, Item.Glyph item, double x, double y, double size) {
        Formula formula = item.pattern().formula();

        Consumer<Pen> drawing = pen -> item.composite()
                .ifPresentOrElse(
                        operation -> OperationGlyphs.draw(operation, formula, size, pen),
                        () -> Glyphs.drawTile(formula, size, pen));
        return tile(scene.palette(), x, y, size, drawing);
    }

    public static List<Shape.Line> tile(Palette palette, double x, double y, double size, Consumer<Pen> drawing) {
        List<Shape.Line> strokes = new ArrayList<>();
        double weight = new Span(0.55, 1).clamp(size / 100);
        drawing.accept((x1, y1, x2, y2, ink) -> {
            Shape.Line line = stroke(palette, x + x1 * size, y + y1, x + x2 * size, y + y2, ink, 1);
            strokes.add(line.drawn(weight * line.width(), line.colour()));
        });
        return strokes;
    }

    /** The heights of each one's sender and receiver, if all are in view. */
    private List<Span> fewMessagesOf(Slot slot) {
        Occurrences occurrences = scene.run().patterns().occurrences();
        int first = slot.occurrences()[0];
        if (slot.pattern().formula().kind() != Kind.IRREGULAR
                || !frame.isLogical()
                || slot.occurrences().length > 1
                || occurrences.messageCount(first) > FEW_MESSAGES) {
            return List.of();
        }
        Messages messages = scene.trace().messages();
        List<Span> all = IntStream.of(occurrences.messages(first))
                .mapToObj(
                        message -> new Span(scene.yOf(messages.sender(message)), scene.yOf(messages.receiver(message))))
                .toList();
        Span rows = frame.rows();
        boolean areInView = all.stream().allMatch(ends -> rows.contains(ends.from()) && rows.contains(ends.to()));
        return areInView ? all : List.of();
    }

    private void drawFormula(Slot slot) {
        double lowest = heightsOf(slot).from();
        double highest = heightsOf(slot).to();
        Span rows = frame.rows();
        Span covered = new Span(rows.clamp(lowest) + MARGIN, rows.clamp(highest) - MARGIN);
        Span box = covered.length() < SHORTEST
                ? Span.around(covered.middle(), SHORTEST).within(rows)
                : covered;
        double width = columnsOf(slot).length();
        double left = columnsOf(slot).from();

        Glyphs.draw(slot.pattern().formula(), width, box.length(), (x1, y1, x2, y2, ink) -> {
            double y = box.from() + (y1 + y2) / 2;
            double fromEdge = Math.min(
                    lowest < rows.from() - 1 ? y - rows.from() : FADE, highest > rows.to() + 1 ? rows.to() - y : FADE);
            shapes.add(stroke(
                    scene.palette(),
                    left + x1 * width,
                    box.from() + y1,
                    left + x2 * width,
                    box.from() + y2,
                    ink,
                    new Span(0, 1).clamp(fromEdge / FADE)));
        });
    }

    public static Shape.Line stroke(
            Palette palette, double x1, double y1, double x2, double y2, Pen.Ink ink, double opacity) {
        int colour = ink == Pen.Ink.MESSAGE
                ? palette.ink()
                : ink == Pen.Ink.WRAP_AROUND ? palette.accent() : palette.muted();
        double width = ink == Pen.Ink.TEXTURE ? 1.4 : ink == Pen.Ink.WRAP_AROUND ? 2.4 : 2;
        return new Shape.Line(x1, y1, x2, y2, width, Colours.faded(colour, opacity));
    }

    public static List<Shape> mark(Palette palette, double x, double y, boolean isMissing) {
        double slant = isMissing ? MARK : 0;
        return List.of(
                new Shape.Line(x - MARK, y - slant, x + MARK, y + slant, 2, palette.exception()),
                new Shape.Line(x + slant, y - MARK, x - slant, y + MARK, 2, palette.exception()));
    }

    public List<Mark> marks() {
        return marks;
    }

    /** A cross at each rank that does not send, and a plus at each that sends more. */
    public void drawExceptions(int[] visible, List<Slot> slots) {
        Occurrences occurrences = scene.run().patterns().occurrences();
        LongSet marked = new LongOpenHashSet();
        int[] deviant = IntStream.of(visible)
                .filter(each -> occurrences.missing(each) + occurrences.extra(each) > 0)
                .limit(MARKED_OCCURRENCES)
                .toArray();
        for (int occurrence : deviant) {
            double x = slots.stream()
                    .filter(slot -> slot.occurrences().length == 1 && slot.occurrences()[0] == occurrence)
                    .mapToDouble(slot -> columnsOf(slot).to() + 2 * MARK)
                    .findFirst()
                    .orElse(frame.columns().clamp(scene.pixelsOf(occurrence)).middle());
            for (Deviation deviation : deviations.apply(occurrence)) {
                double y = scene.yOf(deviation.sender());
                if (frame.rows().contains(y) && marked.add(PairIds.pack((int) (x / MARK), (int) (y / MARK)))) {
                    marks.add(new Mark(x, y, new Deviant(deviation, 1, occurrences.firstStep(occurrence))));
                    shapes.addAll(mark(scene.palette(), x, y, deviation.isMissing()));
                }
            }
        }
    }
}
