package org.commglyph.chart;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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

    /**
     * Puts each unit in turn on rounds of its own, where no glyph is pushed off theirs. A loop keeps its order, and
     * loses its lightest patterns if there is no room for all.
     */
    List<Slot> keep(List<List<Slot>> units, Comparator<Slot> byWeight) {
        List<Slot> taken = List.of();
        for (List<Slot> unit : units) {
            List<Slot> wanted = new ArrayList<>(unit);
            Optional<List<Slot>> more = place(wanted, taken);
            while (more.isEmpty()) {
                int lightest = Collections.min(wanted, byWeight).pattern().index();
                wanted.removeIf(slot -> slot.pattern().index() == lightest);
                more = place(wanted, taken);
            }
            taken = more.get();
        }
        return under(spread.apply(taken));
    }

    /** On the nearest rounds, or else on the earliest, which leaves most room for the later glyphs. */
    private Optional<List<Slot>> place(List<Slot> unit, List<Slot> taken) {
        return place(unit, taken, OwnSteps::nearnessTo)
                .or(() -> place(unit, taken, any -> Comparator.comparingDouble(Span::middle)));
    }

    private Optional<List<Slot>> place(List<Slot> unit, List<Slot> taken, Function<Slot, Comparator<Span>> preference) {
        List<Slot> all = new ArrayList<>(taken);
        for (Slot slot : unit) {
            double before = all.size() > taken.size() ? all.get(all.size() - 1).x() : Double.NEGATIVE_INFINITY;
            Optional<Slot> found = roundsOf(slot)
                    .sorted(preference.apply(slot))
                    .map(slot::over)
                    .filter(tried -> tried.x() >= before && fits(tried, all))
                    .findFirst();
            if (found.isEmpty()) {
                return Optional.empty();
            }
            all.add(found.get());
        }
        return Optional.of(all);
    }

    private boolean fits(Slot slot, List<Slot> others) {
        return others.isEmpty()
                || spread.apply(Stream.concat(others.stream(), Stream.of(slot)).toList()).stream()
                        .allMatch(OwnSteps::reachesItsRound);
    }

    private static boolean reachesItsRound(Slot slot) {
        return slot.area().clamp(slot.round()).length()
                >= Math.min(NARROWEST_GLYPH, slot.round().length());
    }

    /** Moves each label towards the nearest of its rounds, unless that would change a loop's order. */
    List<Slot> nearest(List<List<Slot>> units) {
        return spread.apply(units.stream()
                .flatMap(unit -> {
                    List<Slot> moved = unit.stream()
                            .map(slot -> slot.over(
                                    roundsOf(slot).min(nearnessTo(slot)).orElseThrow()))
                            .toList();
                    return (Folding.inOrder(List.of(moved)).equals(moved) ? moved : unit).stream();
                })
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

    private Stream<Span> roundsOf(Slot slot) {
        return pixelsOf(slot).map(frame.columns()::clamp);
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
