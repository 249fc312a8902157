package org.commglyph.explore;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.chart.Picture;
import org.commglyph.chart.messages.Slot;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;

/** A close view of a few ranks in one round, to be drawn with exact lines. */
public final class Lens {
    private static final int ROWS = 16;
    /** A round of more steps is not shown whole. */
    private static final int LONGEST_ROUND = 12;

    private static final int STEPS = 6;
    /** In physical time, how many times closer it is at least. */
    private static final int POWER = 12;

    private Lens() {}

    /** Around a position and a row of an explorer's viewport. */
    public static Viewport around(Explorer explorer, double position, double row) {
        Run run = explorer.run();
        Viewport viewport = explorer.viewport();
        double whole = explorer.chart().clock().whole(TimeAxis.PHYSICAL).length();
        double someSteps = whole * STEPS / Math.max(STEPS, run.steps().count());
        Span time = viewport.axis() == TimeAxis.PHYSICAL
                ? Span.around(position, Math.min(viewport.time().length() / POWER, someSteps))
                : run.outline()
                        .occurrences()
                        .mapToObj(explorer::extentOf)
                        .filter(round -> round.contains(position) && round.length() <= LONGEST_ROUND)
                        .reduce(Span::with)
                        .orElse(Span.around(Math.floor(position), STEPS));
        Viewport close = new Viewport(viewport.axis(), time, Span.around(Math.floor(row), ROWS));
        return explorer.chart().confine(close.zoomTime(1, 0.5), explorer.look().rows());
    }

    /** At a pixel. A glyph or a label stands for the nearest of its rounds. */
    public static Viewport at(Explorer explorer, Picture picture, double x, double y) {
        Frame frame = picture.frame();
        double pointed = frame.positionNear(x);
        Optional<Slot> glyph =
                picture.slotAt(x, y).filter(slot -> frame.isLogical() && picture.style() == MessageStyle.GLYPHS);
        double position = glyph.stream()
                .flatMapToInt(slot -> IntStream.of(slot.occurrences()))
                .mapToObj(each -> TimeAxis.LOGICAL.extentOf(explorer.run(), each))
                .map(round -> new Span(round.from() + 0.5, round.to() - 0.5).clamp(pointed))
                .min(Comparator.comparingDouble(near -> Math.abs(near - pointed)))
                .orElse(pointed);
        return around(explorer, position, frame.row(frame.rows().clamp(y)));
    }

    /** At the selection, or else in the middle of the view. */
    public static Viewport atSelection(Explorer explorer) {
        Viewport viewport = explorer.viewport();
        double position = explorer.item()
                .map(item -> item instanceof Item.Glyph glyph
                        ? explorer.extentOf(glyph.occurrences()[0])
                        : explorer.extentOf(item))
                .orElse(viewport.time())
                .middle();
        double row = explorer.selectedRank()
                .map(rank -> (double) explorer.look().rows().rowOf(rank))
                .orElse(viewport.rows().middle());
        return around(explorer, position, row);
    }
}
