package org.commglyph.chart.messages;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.findings.Finding;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Turns;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.display.draw.Typeface;

/**
 * The first finding, as the chart marks it.
 *
 * @param item the call to look at, or else the rounds
 * @param operation the one in which time is lost all through the finding's phase
 */
public record Flag(String text, Optional<Item> item, Optional<Operation> operation, Optional<Phase> phase) {
    public static final double SIZE = 15;

    public static Optional<Flag> of(Verdict verdict) {
        return verdict.findings().stream()
                .findFirst()
                .map(first -> new Flag(
                        first.text(),
                        Item.of(verdict.structure().run(), first.where()),
                        first.where().operation().filter(any -> first.type() != Finding.Type.DELAY),
                        first.where().phase()));
    }

    /** As many of its sentences as fit, and at least a part of the first. */
    public String fit(Typeface typeface, double room) {
        String cut = typeface.fit(text, room);
        int end = cut.lastIndexOf(". ");
        return cut.equals(text) || end < 0 ? cut : cut.substring(0, end + 1);
    }

    /** A disc with the finding's number, around a point. */
    public static List<Shape> at(double x, double y, Palette palette) {
        return List.of(
                new Shape.Line(x - 0.1, y, x + 0.1, y, SIZE + 2, palette.paper()),
                new Shape.Line(x - 0.1, y, x + 0.1, y, SIZE, palette.exception()),
                new Shape.Text("1", x, 0.5, y + 4, new Typeface(11, true), palette.paper()));
    }

    /** On its call, if that is in view. */
    public List<Shape> shapes(Scene scene) {
        Frame frame = scene.frame();
        List<Shape> shapes = new ArrayList<>();
        item.ifPresent(own -> own.rankIn(scene.trace()).ifPresent(rank -> {
            Span across = frame.x(own.extent(scene.run(), frame.axis()));
            double y = scene.yOf(rank);
            if (frame.rows().contains(y)
                    && across.from() < frame.columns().to()
                    && across.to() >= frame.columns().from()) {
                Span cell = frame.columns().clamp(Span.around(across.middle(), Math.max(6, across.length())));
                shapes.addAll(Shape.frame(
                        cell,
                        Span.around(y, Math.max(6, frame.rowHeight())),
                        2,
                        scene.palette().exception()));
                shapes.addAll(at(
                        cell.from() - SIZE / 2 - 2 < frame.left()
                                ? cell.to() + SIZE / 2 + 2
                                : cell.from() - SIZE / 2 - 2,
                        y,
                        scene.palette()));
            }
        }));
        return shapes;
    }

    /** Whether a label is of its operation, in its phase. The main loop's stretches count as one phase. */
    public boolean isAbout(Scene scene, Slot label) {
        if (operation.isEmpty() || !label.item().operation().equals(operation)) {
            return false;
        }
        int step = scene.run().patterns().occurrences().firstStep(label.occurrences()[label.occurrences().length / 2]);
        Phase there = new Turns(scene.structure().orElseThrow(), TimeAxis.LOGICAL).phaseAt(step);
        return phase.stream().allMatch(own -> own.index() == there.index() || own.isMain() && there.isMain());
    }
}
