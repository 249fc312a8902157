package org.commglyph.chart;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;

/**
 * Labels need room, and so push glyphs over the calls of other rounds. Where steps are wide enough for that to mislead,
 * this draws a glyph on steps of its own, if some lie under its label.
 */
final class OwnSteps {
    /** In pixels. */
    private static final double NARROWEST_GLYPH = 18;

    private OwnSteps() {}

    /** The slots go from left to right. */
    static List<Slot> under(List<Slot> slots, Run run, Frame frame) {
        return frame.isLogical()
                ? slots.stream().map(slot -> move(slot, run, frame)).toList()
                : slots;
    }

    /** Areas do not overlap, so neither do the glyphs. */
    private static Slot move(Slot slot, Run run, Frame frame) {
        return IntStream.of(slot.occurrences())
                .mapToObj(each -> Chart.extent(run, TimeAxis.LOGICAL, each))
                .map(steps -> slot.area().clamp(new Span(frame.x(steps.from()), frame.x(steps.to()))))
                .filter(round -> round.length() >= NARROWEST_GLYPH)
                .min(Comparator.comparingDouble(round -> Math.abs(round.middle() - slot.x())))
                .map(round -> slot.drawnAcross(
                        Span.around(slot.x(), Math.min(slot.glyph().length(), round.length()))
                                .within(round)))
                .orElse(slot);
    }
}
