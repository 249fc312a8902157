package org.commglyph.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.chart.draw.Colours;
import org.commglyph.chart.draw.Shape;

/**
 * A chart that is laid out. It holds nothing of the trace's store, so it may outlive it.
 *
 * @param style how its messages are drawn; never {@link MessageStyle#AUTO}
 * @param isExact whether every rank has had its say in the pixels, and not a sample
 * @param slots its glyphs, from left to right
 */
public record Picture(
        Frame frame, MessageStyle style, boolean isExact, List<Slot> slots, List<Mark> marks, List<Shape> shapes) {
    /** A mark answers to clicks within so many pixels. */
    private static final double REACH = 7;

    public Optional<Deviant> deviantAt(double x, double y) {
        return marks.stream()
                .filter(mark -> Math.abs(mark.x() - x) <= REACH && Math.abs(mark.y() - y) <= REACH)
                .min(Comparator.comparingDouble(mark -> Math.abs(mark.y() - y)))
                .map(Mark::deviant);
    }

    public Optional<Slot> slotAt(double x, double y) {
        return slots.stream()
                .filter(slot -> y >= 0 && y < frame.rows().to() && slot.area().contains(x))
                .findFirst();
    }

    /** Outlines the glyphs of a pattern. */
    public List<Shape> highlight(Pattern pattern) {
        List<Shape> outline = new ArrayList<>();
        double top = Frame.TOP - 45;
        double bottom = frame.rows().to() + 1;
        for (Slot slot : slots) {
            if (slot.pattern().index() == pattern.index()) {
                double half = Math.min(slot.room(), Math.max(slot.area().length(), 2 * Placement.NARROWEST)) / 2;
                double left = Math.round(slot.x() - half);
                double right = Math.round(slot.x() + half);
                outline.add(new Shape.Line(left, top, right, top, 2, Palette.ACCENT));
                outline.add(new Shape.Line(right, top, right, bottom, 2, Palette.ACCENT));
                outline.add(new Shape.Line(right, bottom, left, bottom, 2, Palette.ACCENT));
                outline.add(new Shape.Line(left, bottom, left, top, 2, Palette.ACCENT));
            }
        }
        return outline;
    }

    /** Marks a selected stretch of the time axis, which may be a point. */
    public List<Shape> cursor(Span selection) {
        Span columns = frame.columns();
        double from = frame.x(selection.from());
        double to = frame.x(selection.to());
        List<Shape> cursor = new ArrayList<>();
        cursor.add(new Shape.Box(
                columns.clamp(from),
                Frame.TOP,
                columns.clamp(to) - columns.clamp(from),
                frame.plotHeight(),
                Colours.faded(Palette.ACCENT, 0.12)));
        DoubleStream.of(from, to)
                .filter(columns::contains)
                .forEach(x ->
                        cursor.add(new Shape.Box(Math.floor(x), Frame.TOP, 1, frame.plotHeight(), Palette.ACCENT)));
        return cursor;
    }
}
