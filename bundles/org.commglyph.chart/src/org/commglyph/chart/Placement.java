package org.commglyph.chart;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;

/**
 * Finds a slot for each occurrence in view. A glyph is centred on its round, and those that would overlap stand side by
 * side. Where that would take them far from their rounds, repeats fold into one glyph under a bracket.
 */
final class Placement {
    /** The least room for a label, in pixels. */
    static final double NARROWEST = 80;

    /** A stretch of time whose occurrences are folded. */
    record Fold(Span extent, List<Slot> slots) {}

    private final Span columns;
    private final List<Fold> folds = new ArrayList<>();
    private final List<Slot> slots;
    private final int omitted;

    Placement(Run run, Frame frame, int[] visible) {
        columns = frame.columns();
        List<Slot> each = new ArrayList<>();
        for (int occurrence : visible) {
            Span time = Chart.extent(run, frame.viewport().axis(), occurrence);
            Span extent = new Span(columns.clamp(frame.x(time.from())), columns.clamp(frame.x(time.to())));
            each.add(new Slot(run.patterns().of(occurrence), new int[] {occurrence}, extent, extent.middle(), 0));
        }
        each.sort(Comparator.comparingDouble(Slot::x));
        int capacity = (int) Math.max(1, columns.length() / NARROWEST);
        List<Slot> wanted = new ArrayList<>();
        for (List<Slot> crowd : crowds(each)) {
            boolean strays = crowd.size() * NARROWEST > extent(crowd).length() + 2 * NARROWEST;
            wanted.addAll(strays ? fold(crowd) : crowd);
        }
        if (wanted.size() > capacity) {
            folds.clear();
            wanted = fold(each);
        }
        omitted = Math.max(0, wanted.size() - capacity);
        slots = spread(heaviest(wanted, capacity, run.patterns().occurrences()));
    }

    List<Slot> slots() {
        return slots;
    }

    List<Fold> folds() {
        return folds;
    }

    /** How many patterns in view found no room. */
    int omitted() {
        return omitted;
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

    /** One slot for each pattern. Patterns that alternate share a fold, and are spread evenly over it. */
    private List<Slot> fold(List<Slot> crowd) {
        Map<Integer, List<Slot>> byPattern = crowd.stream()
                .collect(
                        Collectors.groupingBy(slot -> slot.pattern().index(), LinkedHashMap::new, Collectors.toList()));
        List<Slot> folded = new ArrayList<>();
        List<Slot> alternating = new ArrayList<>();
        double reach = Double.NEGATIVE_INFINITY;
        for (List<Slot> repeats : byPattern.values()) {
            if (repeats.get(0).x() > reach) {
                folded.addAll(enfold(alternating));
                alternating = new ArrayList<>();
            }
            reach = Math.max(reach, repeats.get(repeats.size() - 1).x());
            int[] occurrences =
                    repeats.stream().mapToInt(slot -> slot.occurrences()[0]).toArray();
            alternating.add(new Slot(
                    repeats.get(0).pattern(),
                    occurrences,
                    extent(repeats),
                    repeats.get(0).x(),
                    0));
        }
        folded.addAll(enfold(alternating));
        return folded;
    }

    private List<Slot> enfold(List<Slot> alternating) {
        if (alternating.stream().allMatch(slot -> slot.occurrences().length == 1)) {
            return alternating;
        }
        alternating.sort(Comparator.comparingInt(slot -> slot.pattern().index()));
        Span extent = extent(alternating);
        List<Slot> even = IntStream.range(0, alternating.size())
                .mapToObj(index -> alternating.get(index).at(extent.at((index + 0.5) / alternating.size()), 0))
                .toList();
        folds.add(new Fold(extent, even));
        return even;
    }

    private static Span extent(List<Slot> some) {
        return some.stream().map(Slot::extent).reduce(some.get(0).extent(), Span::with);
    }

    private static List<Slot> heaviest(List<Slot> all, int capacity, Occurrences occurrences) {
        long[] weights = all.stream()
                .mapToLong(slot -> IntStream.of(slot.occurrences())
                        .mapToLong(occurrences::messageCount)
                        .sum())
                .toArray();
        return IntStream.range(0, all.size())
                .boxed()
                .sorted(Comparator.comparingLong(index -> -weights[index]))
                .limit(capacity)
                .sorted()
                .map(all::get)
                .sorted(Comparator.comparingDouble(Slot::x))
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
