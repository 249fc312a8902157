package org.commglyph.chart.messages;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Operation;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Turns;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;

/**
 * Finds the glyphs in the plot. Each time that an operation happens has one over its own steps, if there is room. In a
 * close view its rounds have one each. Until operations are known, each round stands for itself.
 */
public final class Placement {
    /** In pixels, the least room for a round's glyph, an operation's, and a round with its label. */
    private static final double NARROWEST_ROUND = 26;

    private static final double NARROWEST_OPERATION = 44;
    private static final double NARROWEST_LABELLED = 64;
    /** Glyphs that share their steps stand at most so many pixels apart. */
    private static final double WIDEST = 200;
    /** More glyphs of one kind, or more in all, would only be hatching. */
    private static final int MOST_ALIKE = 12;

    private static final int MOST = 32;

    /** A view of this share of a turn counts as all of it, since its ends may have been rounded. */
    private static final double WHOLE_TURN = 0.99;

    private final Scene scene;
    private final List<Slot> rounds = new ArrayList<>();
    /** Each time that something happens, in the order of their first steps. */
    private final List<Slot> times;

    /** {@code visible} is in the outline's order. */
    public Placement(Scene scene, int[] visible) {
        this.scene = scene;
        Frame frame = scene.frame();
        for (int occurrence : visible) {
            Span whole = scene.pixelsOf(occurrence);
            Span extent = frame.columns().clamp(whole);
            // The end of a round that is mostly out of view would push the others' labels aside.
            if (extent.length() >= NARROWEST_LABELLED || 2 * extent.length() > whole.length() || visible.length == 1) {
                Optional<Operation> operation = scene.structure().map(known -> known.operationOf(occurrence));
                Pattern pattern = scene.run().patterns().of(occurrence);
                rounds.add(new Slot(new Item.Glyph(operation, pattern, new int[] {occurrence}), extent, extent));
            }
        }
        times = gather();
    }

    /** The rounds of one time, and the last of their steps. */
    private static final class Gathering {
        final List<Slot> rounds = new ArrayList<>();
        int number;
        int lastStep;
    }

    /** Times that overlap, as those of concurrent sweeps do, are one. One that another interrupts is two. */
    private List<Slot> gather() {
        Occurrences all = scene.run().patterns().occurrences();
        List<Gathering> found = new ArrayList<>();
        Map<Integer, Gathering> latest = new HashMap<>();
        Gathering last = new Gathering();
        for (Slot round : rounds) {
            int occurrence = round.occurrences()[0];
            int number = round.item()
                    .composite()
                    .map(own -> own.timesIn(0, all.lastStep(occurrence) + 1))
                    .orElse(-1 - occurrence);
            Gathering time = latest.get(round.subject());
            if (time == null || time.lastStep < all.firstStep(occurrence) && (time.number != number || time != last)) {
                time = new Gathering();
                found.add(time);
                latest.put(round.subject(), time);
            }
            time.rounds.add(round);
            last = time;
            time.number = number;
            time.lastStep = Math.max(time.lastStep, all.lastStep(occurrence));
        }
        return found.stream()
                .map(time -> time.rounds.size() == 1 ? time.rounds.get(0) : Slot.of(time.rounds))
                .toList();
    }

    public List<Slot> times() {
        return times;
    }

    /** Whether the view is of whole turns on all ranks, where an operation's glyph says more than its messages. */
    public boolean isOverview() {
        Viewport viewport = scene.frame().viewport();
        Span time = viewport.time();
        return scene.frame().isLogical()
                && viewport.rows().equals(scene.rows().whole())
                && !scene.look().filter().isOn()
                && times.stream().anyMatch(slot -> slot.item().composite().isPresent())
                && scene.structure()
                        .map(known -> new Turns(known, TimeAxis.LOGICAL))
                        .filter(turns -> time.length()
                                > WHOLE_TURN
                                        * turns.spanOf(turns.at(time.middle())).length())
                        .isPresent();
    }

    /** A slot for each round in view, if all have room for a label; else none. */
    public List<Slot> ofRounds() {
        List<Slot> placed = rounds.size() > MOST
                ? List.of()
                : share(rounds.stream()
                        .map(round -> new Slot(
                                new Item.Glyph(round.pattern(), round.occurrences()), round.extent(), round.area()))
                        .toList());
        return placed.stream().allMatch(slot -> slot.area().length() >= NARROWEST_LABELLED) ? placed : List.of();
    }

    /** In physical time an operation spans much computing, which its glyph would hide. */
    public List<Slot> ofTimes() {
        Map<Integer, Long> counts = times.stream().collect(Collectors.groupingBy(Slot::subject, Collectors.counting()));
        List<Slot> wide = times.stream()
                .filter(slot -> hasRoom(slot) && counts.getOrDefault(slot.subject(), 0L) <= MOST_ALIKE)
                .filter(slot ->
                        scene.frame().isLogical() || slot.item().composite().isEmpty())
                .toList();
        return wide.size() > MOST
                ? List.of()
                : share(wide).stream()
                        .filter(slot -> hasRoom(slot) && isAlone(slot))
                        .toList();
    }

    /** Where two operations share their steps, the glyph of one would hide that. */
    private boolean isAlone(Slot slot) {
        return slot.item().composite().isEmpty()
                || times.stream()
                        .noneMatch(other -> other.subject() != slot.subject()
                                && other.extent().contains(slot.area().middle()));
    }

    private static boolean hasRoom(Slot slot) {
        return slot.area().length() >= (slot.item().composite().isPresent() ? NARROWEST_OPERATION : NARROWEST_ROUND);
    }

    /** Those that overlap divide their pixels. None leaves its own. */
    private List<Slot> share(List<Slot> all) {
        List<Slot> wanted = all.stream()
                .map(slot -> {
                    long sharing = all.stream()
                            .filter(other ->
                                    other.extent().contains(slot.extent().middle()))
                            .count();
                    return slot.in(Span.around(
                            slot.extent().middle(),
                            Math.min(WIDEST, slot.extent().length() / Math.max(1, sharing))));
                })
                .toList();
        return Slot.spread(wanted, scene.frame().columns()).stream()
                .map(slot -> slot.in(slot.extent().clamp(slot.area())))
                .toList();
    }
}
