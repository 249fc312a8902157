package org.commglyph.chart;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.chart.messages.Mark;
import org.commglyph.chart.messages.Slot;
import org.commglyph.chart.messages.Wire;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Shape;

/**
 * A chart that is laid out. It holds nothing of the trace's store, so it may outlive it.
 *
 * @param style how its messages are drawn; never {@link MessageStyle#AUTO}
 * @param isExact whether every rank has had its say in the pixels, and not a sample
 * @param labels those in the band above the plot, from left to right
 * @param slots the places of the glyphs in the plot, also where it has lines
 * @param keys its colours, the most used first
 */
public record Picture(
        Frame frame,
        Look look,
        MessageStyle style,
        boolean isExact,
        List<Slot> labels,
        List<Slot> slots,
        List<Mark> marks,
        List<Wire> wires,
        List<Key> keys,
        List<Shape> shapes) {
    /** A mark answers to clicks within so many pixels, and a line within so many. */
    private static final double MARK_REACH = 7;

    private static final double LINE_REACH = 3;
    /** The pixels above the plot in which rounds are named. */
    private static final double ROUND_NAMES = 14;

    public Optional<Deviant> deviantAt(double x, double y) {
        return marks.stream()
                .filter(mark -> Math.abs(mark.x() - x) <= MARK_REACH && Math.abs(mark.y() - y) <= MARK_REACH)
                .min(Comparator.comparingDouble(mark -> Math.abs(mark.y() - y)))
                .map(Mark::deviant);
    }

    /** A label, a round's name under the ribbons, or the glyph in the plot whose steps a point is on. */
    public Optional<Slot> slotAt(double x, double y) {
        Optional<Slot> inPlot = slots.stream()
                .filter(slot -> slot.area().contains(x))
                .findFirst()
                .or(() ->
                        slots.stream().filter(slot -> slot.extent().contains(x)).findFirst());
        return y < 0 || y >= frame.rows().to()
                ? Optional.empty()
                : y >= Frame.TOP
                        ? inPlot
                        : inPlot.filter(any -> y >= Frame.TOP - ROUND_NAMES)
                                .or(() -> labels.stream()
                                        .filter(label -> label.area().contains(x))
                                        .findFirst());
    }

    Optional<Wire> wireAt(double x, double y) {
        return wires.stream()
                .filter(wire -> wire.distanceTo(x, y) <= LINE_REACH)
                .min(Comparator.comparingDouble(wire -> wire.distanceTo(x, y)));
    }
}
