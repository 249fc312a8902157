package org.commglyph.chart;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Patterns;
import org.commglyph.chart.draw.Colours;
import org.commglyph.chart.draw.Shape;
import org.commglyph.chart.glyph.Glyphs;
import org.commglyph.chart.glyph.Pen;

/** Draws each slot's glyph over the ranks that take part, and marks its exceptions. */
final class GlyphLayer {
    private static final double WIDEST = 72;
    private static final double SHORTEST = 24;
    private static final double MARGIN = 8;
    /** Over this many pixels a glyph fades towards an edge past which its ranks run on. */
    private static final double FADE = 70;

    private static final double MARK = 4;
    /** Of a fold's occurrences, this many with exceptions are looked at. */
    private static final int MARKED_OCCURRENCES = 16;

    private final Patterns patterns;
    private final IntFunction<List<Deviation>> deviations;
    private final Frame frame;
    private final List<Shape> shapes;

    private final List<Mark> marks = new ArrayList<>();

    GlyphLayer(Patterns patterns, IntFunction<List<Deviation>> deviations, Frame frame, List<Shape> shapes) {
        this.deviations = deviations;
        this.patterns = patterns;
        this.frame = frame;
        this.shapes = shapes;
    }

    void drawGlyph(Slot slot) {
        Occurrences occurrences = patterns.occurrences();
        double lowest = frame.y(IntStream.of(slot.occurrences())
                .map(occurrences::lowestRank)
                .min()
                .orElse(0));
        double highest = frame.y(IntStream.of(slot.occurrences())
                        .map(occurrences::highestRank)
                        .max()
                        .orElse(0)
                + 1);
        Span rows = frame.rows();
        Span covered = new Span(rows.clamp(lowest) + MARGIN, rows.clamp(highest) - MARGIN);
        Span box = covered.length() < SHORTEST
                ? new Span(covered.middle() - SHORTEST / 2, covered.middle() + SHORTEST / 2).within(rows)
                : covered;
        double width = width(slot);
        double left = slot.x() - width / 2;
        Glyphs.draw(slot.pattern().formula(), width, box.length(), (x1, y1, x2, y2, ink) -> {
            double y = box.from() + (y1 + y2) / 2;
            double fromEdge = Math.min(
                    lowest < rows.from() - 1 ? y - rows.from() : FADE, highest > rows.to() + 1 ? rows.to() - y : FADE);
            shapes.add(stroke(
                    left + x1 * width,
                    box.from() + y1,
                    left + x2 * width,
                    box.from() + y2,
                    ink,
                    Math.max(0, Math.min(1, fromEdge / FADE))));
        });
    }

    static Shape.Line stroke(double x1, double y1, double x2, double y2, Pen.Ink ink, double opacity) {
        int colour = ink == Pen.Ink.MESSAGE ? Palette.INK : ink == Pen.Ink.WRAP_AROUND ? Palette.ACCENT : Palette.MUTED;
        double width = ink == Pen.Ink.TEXTURE ? 1.4 : ink == Pen.Ink.WRAP_AROUND ? 2.4 : 2;
        return new Shape.Line(x1, y1, x2, y2, width, Colours.faded(colour, opacity));
    }

    static List<Shape> mark(double x, double y, boolean isMissing) {
        double slant = isMissing ? MARK : 0;
        return List.of(
                new Shape.Line(x - MARK, y - slant, x + MARK, y + slant, 2, Palette.EXCEPTION),
                new Shape.Line(x + slant, y - MARK, x - slant, y + MARK, 2, Palette.EXCEPTION));
    }

    List<Mark> marks() {
        return marks;
    }

    private static double width(Slot slot) {
        return Math.min(WIDEST, 0.62 * slot.area().length());
    }

    /** A cross at each rank that does not send, and a plus at each that sends more. */
    void drawExceptions(Slot slot) {
        Occurrences occurrences = patterns.occurrences();
        double x = slot.x() + width(slot) / 2 + 2 * MARK;
        BitSet marked = new BitSet();
        int[] deviant = IntStream.of(slot.occurrences())
                .filter(each -> occurrences.missing(each) + occurrences.extra(each) > 0)
                .limit(MARKED_OCCURRENCES)
                .toArray();
        for (int occurrence : deviant) {
            for (Deviation deviation : deviations.apply(occurrence)) {
                double y = frame.y(deviation.sender() + 0.5);
                if (frame.rows().contains(y) && !marked.get((int) (y / MARK))) {
                    marked.set((int) (y / MARK));
                    marks.add(new Mark(x, y, new Deviant(deviation, 1, occurrences.firstStep(occurrence))));
                    shapes.addAll(mark(x, y, deviation.isMissing()));
                }
            }
        }
    }
}
