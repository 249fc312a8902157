package org.commglyph.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;

/**
 * Labels need room, and so push glyphs over the calls of other rounds. This brings them back to steps of their own.
 *
 * @param spread sorts slots from left to right, and moves them apart
 */
record OwnSteps(Run run, Frame frame, UnaryOperator<List<Slot>> spread) {
    /** In pixels. */
    private static final double NARROWEST_GLYPH = 18;

    /** The pixels that keep a glyph from touching that of the next round. */
    private static final double MARGIN = 2;

    /** Whether each step can hold a glyph, so that one on other steps would mislead. */
    boolean areWide() {
        return frame.isLogical() && frame.x(1) - frame.x(0) >= NARROWEST_GLYPH;
    }

    /** Puts each slot in turn on a round of its own, unless there it or another would be pushed off theirs. */
    List<Slot> keep(List<Slot> wanted) {
        List<Slot> taken = new ArrayList<>();
        for (Slot slot : wanted) {
            roundsOf(slot)
                    .map(slot::over)
                    .filter(tried -> taken.isEmpty()
                            || spread
                                    .apply(Stream.concat(taken.stream(), Stream.of(tried))
                                            .toList())
                                    .stream()
                                    .allMatch(OwnSteps::reachesItsRound))
                    .findFirst()
                    .ifPresent(taken::add);
        }
        return under(spread.apply(taken));
    }

    private static boolean reachesItsRound(Slot slot) {
        return slot.area().clamp(slot.round()).length()
                >= Math.min(NARROWEST_GLYPH, slot.round().length());
    }

    /** Moves each label towards the nearest of its rounds. */
    List<Slot> nearest(List<Slot> slots) {
        return spread.apply(slots.stream()
                .map(slot -> slot.over(roundsOf(slot).findFirst().orElseThrow()))
                .toList());
    }

    /** Draws each glyph on a round of its own, if one lies under its label. Areas do not overlap, so glyphs do not. */
    List<Slot> under(List<Slot> slots) {
        return frame.isLogical() ? slots.stream().map(this::move).toList() : slots;
    }

    private Slot move(Slot slot) {
        return pixelsOf(slot)
                .map(slot.area()::clamp)
                .filter(round -> round.length() >= NARROWEST_GLYPH)
                .min(nearnessTo(slot))
                .map(round -> Span.around(round.middle(), round.length() - 2 * MARGIN))
                .map(round -> slot.drawnAcross(
                        Span.around(slot.x(), Math.min(slot.glyph().length(), round.length()))
                                .within(round)))
                .orElse(slot);
    }

    /** The nearest to its label first. */
    private Stream<Span> roundsOf(Slot slot) {
        return pixelsOf(slot).map(frame.columns()::clamp).sorted(nearnessTo(slot));
    }

    private Stream<Span> pixelsOf(Slot slot) {
        return IntStream.of(slot.occurrences())
                .mapToObj(each -> Chart.extent(run, frame.viewport().axis(), each))
                .map(time -> new Span(frame.x(time.from()), frame.x(time.to())));
    }

    private static Comparator<Span> nearnessTo(Slot slot) {
        return Comparator.comparingDouble(round -> Math.abs(round.middle() - slot.x()));
    }
}
