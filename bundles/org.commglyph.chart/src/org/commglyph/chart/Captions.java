package org.commglyph.chart;

import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.chart.draw.Shape;
import org.commglyph.chart.draw.Typeface;
import org.commglyph.trace.Words;

/** The labels above the glyphs, and the brackets above the labels of a fold. */
final class Captions {
    private static final Typeface SMALL = new Typeface(10, false);
    private static final Typeface PLAIN = new Typeface(11, false);
    private static final Typeface SMALL_BOLD = new Typeface(10, true);
    private static final Typeface BOLD = new Typeface(12, true);
    private static final int LINE = 13;
    private static final int BRACKET_Y = 9;
    private static final int MARGIN = 4;

    private final Placement placement;
    private final List<Shape> shapes;
    /** The patterns whose fold has no common count, so that each label gives its own. */
    private final BitSet counted = new BitSet();

    Captions(Placement placement, List<Shape> shapes) {
        this.placement = placement;
        this.shapes = shapes;
    }

    void draw() {
        placement.folds().forEach(this::drawBracket);
        List<Slot> slots = placement.slots();
        boolean oneLine = slots.stream()
                .allMatch(slot -> fits(BOLD, slot.pattern().formula().label() + count(slot), slot));
        boolean large = slots.stream()
                .allMatch(
                        slot -> fits(BOLD, slot.pattern().formula().title(), slot) && fits(PLAIN, detail(slot), slot));
        Typeface sourceFace =
                slots.stream().anyMatch(slot -> source(slot, PLAIN).startsWith("…")) ? SMALL : PLAIN;
        for (Slot slot : slots) {
            Formula formula = slot.pattern().formula();
            if (oneLine) {
                drawLine(formula.label() + count(slot), slot, 1, BOLD, Palette.INK);
            } else {
                drawLine(formula.title(), slot, detail(slot).isEmpty() ? 1 : 2, large ? BOLD : SMALL_BOLD, Palette.INK);
                drawLine(detail(slot), slot, 1, large ? PLAIN : SMALL, Palette.INK);
            }
            drawLine(
                    source(slot, sourceFace),
                    slot,
                    0,
                    sourceFace,
                    slot.pattern().sources().isEmpty() ? Palette.MUTED : Palette.ACCENT);
        }
    }

    private String count(Slot slot) {
        return counted.get(slot.pattern().index()) ? ", ×" + Words.count(slot.occurrences().length) : "";
    }

    private String detail(Slot slot) {
        String detail = slot.pattern().formula().detail();
        return detail.isEmpty() ? count(slot).replace(", ", "") : detail + count(slot);
    }

    /** Of "function · file:line", the line goes last, or the function if there is no line. */
    private static String source(Slot slot, Typeface typeface) {
        String label = slot.pattern().sourceLabel();
        int dot = label.indexOf(" · ");
        if (dot >= 0 && !fits(typeface, label, slot)) {
            label = slot.pattern().sources().get(0).call().isKnown()
                    ? label.substring(dot + 3)
                    : label.substring(0, dot);
        }
        if (!fits(typeface, label, slot)) {
            label = label.replaceFirst("(,\\d+| and \\d+ more)$", "+");
        }
        return typeface.fitEnd(label, slot.room() - MARGIN);
    }

    private static boolean fits(Typeface typeface, String text, Slot slot) {
        return typeface.width(text) <= slot.room() - MARGIN;
    }

    /** Lines count upwards from the plot. */
    private void drawLine(String text, Slot slot, int line, Typeface typeface, int colour) {
        if (!text.isEmpty()) {
            shapes.add(new Shape.Text(
                    typeface.fit(text, slot.room() - MARGIN),
                    slot.x(),
                    0.5,
                    Frame.TOP - 7 - line * LINE,
                    typeface,
                    colour));
        }
    }

    /** The bracket spans the labels of its fold. */
    private void drawBracket(Placement.Fold fold) {
        Set<int[]> members = fold.slots().stream().map(Slot::occurrences).collect(Collectors.toSet());
        Optional<Span> labels = placement.slots().stream()
                .filter(slot -> members.contains(slot.occurrences()))
                .map(Slot::area)
                .reduce(Span::with);
        if (labels.isEmpty()) {
            return;
        }
        IntSummaryStatistics counts =
                members.stream().mapToInt(occurrences -> occurrences.length).summaryStatistics();
        String text = "× " + Words.count(counts.getMin())
                + (counts.getMax() > counts.getMin() ? "–" + Words.count(counts.getMax()) : "");
        if (counts.getMax() > counts.getMin() + 1) {
            fold.slots().forEach(slot -> counted.set(slot.pattern().index()));
            text = "repeated";
        }
        Span span = new Span(labels.get().from() + MARGIN, labels.get().to() - MARGIN);
        double gap = Math.min(span.length(), BOLD.width(text) + 2 * MARGIN) / 2;
        for (int side = 0; side <= 1; side++) {
            double end = span.at(side);
            shapes.add(new Shape.Line(end, BRACKET_Y + 0.5, end, BRACKET_Y + 6, 1, Palette.MUTED));
            shapes.add(new Shape.Line(
                    end, BRACKET_Y + 0.5, span.middle() + (2 * side - 1) * gap, BRACKET_Y + 0.5, 1, Palette.MUTED));
        }
        shapes.add(new Shape.Text(BOLD.fit(text, span.length()), span.middle(), 0.5, BRACKET_Y + 5, BOLD, Palette.INK));
    }
}
