package org.commglyph.chart;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.chart.colour.Palette;
import org.commglyph.chart.draw.Shape;
import org.commglyph.chart.draw.Typeface;

/** The labels above the glyphs, and the brackets above the labels of a fold. */
final class Captions {
    private static final Typeface SMALL = new Typeface(10, false);
    private static final Typeface PLAIN = new Typeface(11, false);
    private static final Typeface SMALL_BOLD = new Typeface(10, true);
    private static final Typeface BOLD = new Typeface(12, true);
    private static final int LINE = 13;
    private static final int BRACKET_Y = 8;
    private static final int MARGIN = 4;

    private final Placement placement;
    private final List<Shape> shapes;

    private final Palette palette;

    Captions(Placement placement, Palette palette, List<Shape> shapes) {
        this.palette = palette;
        this.placement = placement;
        this.shapes = shapes;
    }

    void draw() {
        placement.brackets().forEach(this::drawBracket);
        List<Slot> slots = placement.slots();
        boolean oneLine = slots.stream()
                .allMatch(
                        slot -> fits(BOLD, Formula.join(slot.pattern().formula().label(), slot.note()), slot));
        boolean large =
                slots.stream().allMatch(slot -> fits(BOLD, title(slot), slot) && fits(PLAIN, detail(slot), slot));
        Typeface sourceFace =
                slots.stream().anyMatch(slot -> source(slot, PLAIN).startsWith("…")) ? SMALL : PLAIN;
        for (Slot slot : slots) {
            Formula formula = slot.pattern().formula();
            if (oneLine) {
                drawLine(Formula.join(formula.label(), slot.note()), slot, 1, BOLD, palette.ink());
            } else {
                drawLine(title(slot), slot, detail(slot).isEmpty() ? 1 : 2, large ? BOLD : SMALL_BOLD, palette.ink());
                drawLine(detail(slot), slot, 1, large ? PLAIN : SMALL, palette.ink());
            }
            drawLine(
                    source(slot, sourceFace),
                    slot,
                    0,
                    sourceFace,
                    slot.pattern().sources().isEmpty() ? palette.muted() : palette.accent());
            if (!slot.round().contains(slot.glyph().middle())) {
                drawPointer(slot);
            }
        }
    }

    /** Leads from a glyph that has been pushed aside to its rounds. */
    private void drawPointer(Slot slot) {
        Span bar = Span.around(slot.round().middle(), Math.max(2, slot.round().length() - 2));
        shapes.add(new Shape.Line(slot.x(), Frame.TOP - 5, bar.clamp(slot.x()), Frame.TOP - 1, 1, palette.muted()));
        shapes.add(new Shape.Box(bar.from(), Frame.TOP - 2, bar.length(), 2, palette.ink()));
    }

    /** Where "27-point stencil" is too long, its points go to the next line. */
    private static String title(Slot slot) {
        String title = slot.pattern().formula().title();
        return fits(SMALL_BOLD, title, slot) ? title : title.replaceFirst(".* stencil$", "Stencil");
    }

    /** The count goes first, so that it is not cut off. */
    private static String detail(Slot slot) {
        String title = slot.pattern().formula().title();
        String rest = title.substring(0, title.length() - title(slot).length()).strip();
        String detail = Formula.join(slot.note(), rest, slot.pattern().formula().detail());
        return fits(SMALL, detail, slot)
                ? detail
                : detail.replace("-point,", "-pt")
                        .replace("groups", "grps")
                        .replace(" on ", " ")
                        .replace("strides ", "");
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

    /** Widens some labels to the time that they stand for, but not over another's label or time. */
    private Span widen(Span labels, Span extent) {
        double from = Math.min(labels.from(), extent.from());
        double to = Math.max(labels.to(), extent.to());
        for (Slot other : placement.slots()) {
            Span taken = other.area().with(other.extent());
            from = other.x() < labels.from() ? Math.max(from, Math.min(labels.from(), taken.to())) : from;
            to = other.x() > labels.to() ? Math.min(to, Math.max(labels.to(), taken.from())) : to;
        }
        return new Span(from, to);
    }

    /** The bracket spans the labels of its fold, and an outer one also their loop. */
    private void drawBracket(Bracket bracket) {
        List<Slot> own = placement.slots().stream()
                .filter(slot -> bracket.members().contains(slot.occurrences()))
                .toList();
        Optional<Span> labels = own.stream()
                .map(Slot::area)
                .reduce(Span::with)
                .map(span -> bracket.row() == 0 ? widen(span, Slot.extent(own)) : span);
        if (labels.isEmpty()) {
            return;
        }
        boolean hasInner = placement.brackets().stream().anyMatch(other -> other.row() > 0);
        double y = BRACKET_Y + (hasInner ? bracket.row() : 1) * LINE + 0.5;
        double margin = MARGIN * (1 + bracket.row());
        Typeface typeface = bracket.row() == 0 ? BOLD : SMALL_BOLD;
        Span span = new Span(labels.get().from() + margin, labels.get().to() - margin);
        double gap = Math.min(span.length(), typeface.width(bracket.text()) + 2 * MARGIN) / 2;
        for (int side = 0; side <= 1; side++) {
            double end = span.at(side);
            shapes.add(new Shape.Line(end, y, end, y + 5, 1, palette.muted()));
            shapes.add(new Shape.Line(end, y, span.middle() + (2 * side - 1) * gap, y, 1, palette.muted()));
        }
        shapes.add(new Shape.Text(
                typeface.fit(bracket.text(), span.length()), span.middle(), 0.5, y + 4, typeface, palette.ink()));
    }
}
