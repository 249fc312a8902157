package org.commglyph.chart;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.chart.colour.Palette;
import org.commglyph.chart.draw.Colours;
import org.commglyph.chart.draw.Shape;
import org.commglyph.chart.glyph.Glyphs;
import org.commglyph.chart.glyph.Pen;
import org.commglyph.trace.Messages;

/** Draws each slot's glyph over the ranks that take part, and marks its exceptions. */
final class GlyphLayer {

    private static final double SHORTEST = 24;
    private static final double MARGIN = 8;
    /** Over this many pixels a glyph fades towards an edge past which its ranks run on. */
    private static final double FADE = 70;

    private static final double MARK = 4;
    /** Of a fold's occurrences, this many with exceptions are looked at. */
    private static final int MARKED_OCCURRENCES = 16;

    /** An irregular round of so few messages shows those, and no texture. */
    private static final int FEW_MESSAGES = 4;

    private final Scene scene;
    private final IntFunction<List<Deviation>> deviations;
    private final Frame frame;
    private final List<Shape> shapes;

    private final List<Mark> marks = new ArrayList<>();

    GlyphLayer(Scene scene, IntFunction<List<Deviation>> deviations, List<Shape> shapes) {
        this.scene = scene;
        this.deviations = deviations;
        frame = scene.frame();
        this.shapes = shapes;
    }

    void drawGlyph(Slot slot) {
        List<Span> few = fewMessagesOf(slot);

        few.forEach(ends -> shapes.add(stroke(
                scene.palette(), slot.glyph().from(), ends.from(), slot.glyph().to(), ends.to(), Pen.Ink.MESSAGE, 1)));
        if (few.isEmpty()) {
            drawFormula(slot);
        }
    }

    /** The heights of each one's sender and receiver, if all are in view and the glyph lies on their steps. */
    private List<Span> fewMessagesOf(Slot slot) {
        Occurrences occurrences = scene.run().patterns().occurrences();
        int first = slot.occurrences()[0];
        if (slot.pattern().formula().kind() != Kind.IRREGULAR
                || !frame.isLogical()
                || !slot.extent().contains(slot.glyph().middle())
                || slot.occurrences().length > 1
                || occurrences.messageCount(first) > FEW_MESSAGES
                || scene.trace().isDigest()) {
            return List.of();
        }
        Messages messages = scene.trace().messages();
        List<Span> all = IntStream.of(occurrences.messages(first))
                .mapToObj(
                        message -> new Span(scene.yOf(messages.sender(message)), scene.yOf(messages.receiver(message))))
                .toList();
        return all.stream()
                        .allMatch(ends -> frame.rows().contains(ends.from())
                                && frame.rows().contains(ends.to()))
                ? all
                : List.of();
    }

    private void drawFormula(Slot slot) {
        Span taking = IntStream.of(slot.occurrences())
                .mapToObj(scene::rowsOf)
                .reduce(Span::with)
                .orElseThrow();
        double lowest = frame.y(taking.from());
        double highest = frame.y(taking.to());
        Span rows = frame.rows();
        Span covered = new Span(rows.clamp(lowest) + MARGIN, rows.clamp(highest) - MARGIN);
        Span box = covered.length() < SHORTEST
                ? new Span(covered.middle() - SHORTEST / 2, covered.middle() + SHORTEST / 2).within(rows)
                : covered;
        double width = slot.glyph().length();
        double left = slot.glyph().from();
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
                    Math.max(0, Math.min(1, fromEdge / FADE))));
        });
    }

    static Shape.Line stroke(Palette palette, double x1, double y1, double x2, double y2, Pen.Ink ink, double opacity) {
        int colour = ink == Pen.Ink.MESSAGE
                ? palette.ink()
                : ink == Pen.Ink.WRAP_AROUND ? palette.accent() : palette.muted();
        double width = ink == Pen.Ink.TEXTURE ? 1.4 : ink == Pen.Ink.WRAP_AROUND ? 2.4 : 2;
        return new Shape.Line(x1, y1, x2, y2, width, Colours.faded(colour, opacity));
    }

    static List<Shape> mark(Palette palette, double x, double y, boolean isMissing) {
        double slant = isMissing ? MARK : 0;
        return List.of(
                new Shape.Line(x - MARK, y - slant, x + MARK, y + slant, 2, palette.exception()),
                new Shape.Line(x + slant, y - MARK, x - slant, y + MARK, 2, palette.exception()));
    }

    List<Mark> marks() {
        return marks;
    }

    /** A cross at each rank that does not send, and a plus at each that sends more. */
    void drawExceptions(Slot slot) {
        Occurrences occurrences = scene.run().patterns().occurrences();
        double x = slot.glyph().to() + 2 * MARK;
        BitSet marked = new BitSet();
        int[] deviant = IntStream.of(slot.occurrences())
                .filter(each -> occurrences.missing(each) + occurrences.extra(each) > 0)
                .limit(MARKED_OCCURRENCES)
                .toArray();
        for (int occurrence : deviant) {
            for (Deviation deviation : deviations.apply(occurrence)) {
                double y = scene.yOf(deviation.sender());
                if (frame.rows().contains(y) && !marked.get((int) (y / MARK))) {
                    marked.set((int) (y / MARK));
                    marks.add(new Mark(x, y, new Deviant(deviation, 1, occurrences.firstStep(occurrence))));
                    shapes.addAll(mark(scene.palette(), x, y, deviation.isMissing()));
                }
            }
        }
    }
}
