package org.commglyph.chart;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.outline.Node;
import org.commglyph.analysis.outline.Outline;
import org.commglyph.analysis.patterns.Occurrences;

/**
 * Finds a slot for each occurrence in view. A glyph is centred on its round, and those that would overlap stand side by
 * side. Where that would take them far from their rounds, the outline's loops fold, the innermost first. Where
 * even that leaves too many, each pattern gets one glyph, and the lightest get none.
 */
final class Placement {
    /** The least room for a label, in pixels. */
    static final double NARROWEST = 88;

    /** How many pixels a label may stand from its rounds. Three that share their steps just have room. */
    private static final double FARTHEST = NARROWEST;

    /** Loops are shown, rather than patterns, if they stand for this share of what those would. */
    private static final double FAIR_SHARE = 0.75;

    /** So many of the heaviest units are tried. */
    private static final int CANDIDATES = 200;

    private final Span columns;
    private final Occurrences occurrences;
    private final int capacity;
    private final Folding folding;
    private final List<Slot> slots;

    /** {@code visible} is in the outline's order. Over exact lines, a fold's label goes to one of its own rounds. */
    Placement(Run run, Frame frame, int[] visible, boolean overLines) {
        columns = frame.columns();
        List<Slot> each = new ArrayList<>();
        for (int occurrence : visible) {
            Span time = Chart.extent(run, frame.viewport().axis(), occurrence);
            Span extent = new Span(columns.clamp(frame.x(time.from())), columns.clamp(frame.x(time.to())));
            // The end of a round that is mostly out of view would push the others off theirs.
            if (extent.length() >= NARROWEST
                    || 2 * extent.length() > frame.x(time.to()) - frame.x(time.from())
                    || visible.length == 1) {
                each.add(new Slot(run.patterns().of(occurrence), new int[] {occurrence}, extent));
            }
        }
        occurrences = run.patterns().occurrences();
        capacity = (int) Math.max(1, columns.length() / NARROWEST);
        Folding loops = foldLoops(each, run.outline());
        Folding patterns = Folding.ofPatterns(each);
        List<List<Slot>> ofLoops = select(loops);
        List<List<Slot>> ofPatterns = select(patterns);
        boolean showsLoops = weight(Folding.inOrder(ofLoops)) >= FAIR_SHARE * weight(Folding.inOrder(ofPatterns));
        folding = showsLoops ? loops : patterns;
        List<List<Slot>> chosen = showsLoops ? ofLoops : ofPatterns;
        OwnSteps own = new OwnSteps(run, frame, some -> spread(Folding.inOrder(List.of(some))));
        if (own.areWide()) {
            slots = own.keep(
                    chosen.stream()
                            .sorted(Comparator.comparingLong(unit -> -weight(unit)))
                            .toList(),
                    Comparator.comparingLong(slot -> weight(List.of(slot))));
        } else {
            slots = overLines ? own.nearest(chosen) : own.under(spread(Folding.inOrder(chosen)));
        }
    }

    private Folding foldLoops(List<Slot> each, Outline outline) {
        int highest = outline.nodes().stream().mapToInt(Node::height).max().orElse(0);
        Folding folded = Folding.ofLoops(each, outline, 0);
        for (int height = 1; height <= highest && isCrowded(Folding.inOrder(folded.units()), outline); height++) {
            folded = Folding.ofLoops(each, outline, height);
        }
        return folded;
    }

    /** Whether room is short, or a glyph that could fold would have to stand far from its round. */
    private boolean isCrowded(List<Slot> sorted, Outline outline) {
        return sorted.size() > capacity
                || crowds(sorted).stream()
                        .filter(crowd ->
                                crowd.size() * NARROWEST > Slot.extent(crowd).length() + 2 * NARROWEST)
                        .anyMatch(crowd -> crowd.stream()
                                        .map(slot -> outline.leafOf(slot.occurrences()[0]))
                                        .distinct()
                                        .count()
                                < crowd.size());
    }

    /** Takes the heaviest units first. If not all have room near their rounds, none may push another off its own. */
    private List<List<Slot>> select(Folding folded) {
        List<List<Slot>> units = folded.units();
        if (units.stream().mapToInt(List::size).sum() <= capacity
                && spread(Folding.inOrder(units)).stream().allMatch(slot -> distance(slot) <= FARTHEST)) {
            return units;
        }
        long[] weights = units.stream().mapToLong(this::weight).toArray();
        int[] order = IntStream.range(0, weights.length).toArray();
        IntArrays.mergeSort(order, (one, other) -> Long.compare(weights[other], weights[one]));
        List<List<Slot>> taken = new ArrayList<>();
        List<Slot> placed = List.of();
        for (int unit : Arrays.copyOf(order, Math.min(CANDIDATES, order.length))) {
            taken.add(units.get(unit));
            List<Slot> tried =
                    placed.size() + units.get(unit).size() <= capacity ? spread(Folding.inOrder(taken)) : placed;
            if (tried.size() > placed.size() && (placed.isEmpty() || pushedOff(tried) <= pushedOff(placed))) {
                placed = tried;
            } else {
                taken.remove(taken.size() - 1);
            }
        }
        return taken;
    }

    private static long pushedOff(List<Slot> placed) {
        return placed.stream()
                .filter(slot -> distance(slot) > (slot.extent().length() >= NARROWEST ? NARROWEST / 2 : FARTHEST))
                .count();
    }

    private static double distance(Slot slot) {
        return Math.abs(slot.extent().clamp(slot.x()) - slot.x());
    }

    /** Their messages. A collective counts as a few. */
    private long weight(List<Slot> some) {
        return some.stream()
                .flatMapToLong(slot -> IntStream.of(slot.occurrences())
                        .mapToLong(each -> Math.max(
                                occurrences.messageCount(each),
                                1 + slot.pattern().ranks() / 8)))
                .sum();
    }

    List<Slot> slots() {
        return slots;
    }

    List<Bracket> brackets() {
        return folding.brackets();
    }

    /** How many glyphs in view found no room. */
    int omitted() {
        return folding.units().stream().mapToInt(List::size).sum() - slots.size();
    }

    /** Pools neighbours until no two pools overlap, with each pool centred on the mean of its members. */
    private static List<List<Slot>> crowds(List<Slot> sorted) {
        IntArrayList starts = new IntArrayList();
        double[] sums = new double[sorted.size() + 1];
        for (int end = 1; end <= sorted.size(); end++) {
            sums[end] = sums[end - 1] + sorted.get(end - 1).x();
            int start = end - 1;
            while (!starts.isEmpty()) {
                int earlier = starts.topInt();
                double distance =
                        (sums[end] - sums[start]) / (end - start) - (sums[start] - sums[earlier]) / (start - earlier);
                if (distance >= (end - earlier) * NARROWEST / 2) {
                    break;
                }
                start = starts.popInt();
            }
            starts.add(start);
        }
        starts.add(sorted.size());
        return IntStream.range(1, starts.size())
                .mapToObj(pool -> sorted.subList(starts.getInt(pool - 1), starts.getInt(pool)))
                .toList();
    }

    /** Moves glyphs apart as little as possible, and gives each label the room up to its neighbours'. */
    private List<Slot> spread(List<Slot> sorted) {
        int count = sorted.size();
        double[] xs = new double[count];
        int next = 0;
        for (List<Slot> crowd : crowds(sorted)) {
            double middle = crowd.stream().mapToDouble(Slot::x).average().orElse(0);
            for (int member = 0; member < crowd.size(); member++, next++) {
                double x = middle + (member + 0.5 - crowd.size() / 2.0) * NARROWEST;
                xs[next] = Math.max(
                        columns.from() + (next + 0.5) * NARROWEST,
                        Math.min(columns.to() - (count - next - 0.5) * NARROWEST, x));
            }
        }
        List<Slot> spread = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            double before = index == 0 ? 2 * (xs[0] - columns.from() + Frame.RIGHT) : xs[index] - xs[index - 1];
            double after =
                    index == count - 1 ? 2 * (columns.to() + Frame.RIGHT - xs[index]) : xs[index + 1] - xs[index];
            spread.add(sorted.get(index).at(xs[index], Math.min(before, after)));
        }
        return spread;
    }
}
