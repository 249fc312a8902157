package org.commglyph.chart;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.outline.Node;
import org.commglyph.analysis.outline.Outline;
import org.commglyph.trace.text.Words;

/**
 * The glyphs that stand for the occurrences in view, before they have room. Each is at the place that it wants.
 *
 * @param units the glyphs that are chosen together or not at all: a loop's in their order, or a single one
 */
record Folding(List<List<Slot>> units, List<Bracket> brackets) {
    static List<Slot> inOrder(List<List<Slot>> units) {
        return units.stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingDouble(Slot::x))
                .toList();
    }
    /**
     * Folds the outline's loops up to a height. {@code each} has a slot for each occurrence, in the outline's order.
     */
    static Folding ofLoops(List<Slot> each, Outline outline, int height) {
        List<List<Slot>> units = new ArrayList<>();
        List<Bracket> brackets = new ArrayList<>();
        Map<Integer, List<Node.Loop>> folded = new HashMap<>();
        Function<Slot, List<Node.Loop>> loopsOf = slot -> folded.computeIfAbsent(
                outline.leafOf(slot.occurrences()[0]),
                leaf -> outline.loopsOf(leaf).stream()
                        .filter(loop -> loop.height() <= height)
                        .toList());

        for (List<Slot> run : runs(each, loopsOf, 0)) {
            List<Slot> leaves = merge(run, slot -> outline.leafOf(slot.occurrences()[0]));
            if (leaves.size() == run.size()) {
                run.forEach(slot -> units.add(List.of(slot)));
                continue;
            }
            List<Slot> even = evenly(leaves).stream()
                    .map(slot -> overItsOwn(slot, run, leaves.size()))
                    .toList();
            brackets.add(Bracket.over(even, Bracket.times(turns(run, loopsOf)), 0));
            for (List<Slot> inner : runs(even, loopsOf, 1)) {
                List<Node.Loop> loops = loopsOf.apply(inner.get(0));
                if (loops.size() > 1) {
                    brackets.add(Bracket.over(inner, "× " + loops.get(1).count(), 1));
                }
            }
            units.add(even.stream()
                    .map(slot -> slot.noted(deeper(loopsOf.apply(slot))))
                    .toList());
        }
        return new Folding(units, brackets);
    }

    /** Moves one of a loop's glyphs onto the nearest of its rounds, if that leaves its neighbours their room. */
    private static Slot overItsOwn(Slot slot, List<Slot> rounds, int glyphs) {
        IntSet own = new IntOpenHashSet(slot.occurrences());
        return rounds.stream()
                .filter(round -> own.contains(round.occurrences()[0]))
                .min(Comparator.comparingDouble(round -> Math.abs(round.x() - slot.x())))
                .filter(round ->
                        Math.abs(round.x() - slot.x()) <= (slot.extent().length() / glyphs - Placement.NARROWEST) / 2)
                .map(round -> slot.at(round.x(), 0))
                .orElse(slot);
    }

    /** The counts of the loops that have no bracket. */
    private static String deeper(List<Node.Loop> loops) {
        return loops.stream().skip(2).map(loop -> "×" + loop.count()).collect(Collectors.joining());
    }

    /** Cuts slots into runs that are in the same loop at a depth. One that is in none stands alone. */
    private static List<List<Slot>> runs(List<Slot> slots, Function<Slot, List<Node.Loop>> loopsOf, int depth) {
        List<List<Slot>> runs = new ArrayList<>();
        for (int start = 0, end = 1; start < slots.size(); start = end++) {
            List<Node.Loop> loops = loopsOf.apply(slots.get(start));
            while (end < slots.size()
                    && Math.min(loops.size(), loopsOf.apply(slots.get(end)).size()) > depth
                    && loops.get(depth) == loopsOf.apply(slots.get(end)).get(depth)) {
                end++;
            }
            runs.add(slots.subList(start, end));
        }
        return runs;
    }

    /** How often each line of a loop's body is in view. */
    private static IntSummaryStatistics turns(List<Slot> run, Function<Slot, List<Node.Loop>> loopsOf) {
        Map<Object, Integer> counts = new IdentityHashMap<>();
        for (List<Slot> line : runs(run, loopsOf, 1)) {
            List<Node.Loop> loops = loopsOf.apply(line.get(0));
            // Each leaf has a list of its own.
            counts.merge(loops.size() > 1 ? loops.get(1) : loops, 1, Integer::sum);
        }
        return counts.values().stream().mapToInt(count -> count).summaryStatistics();
    }

    /** One glyph for each pattern, with its count. Patterns that alternate share a bracket. */
    static Folding ofPatterns(List<Slot> each) {
        List<List<Slot>> units = new ArrayList<>();
        List<Bracket> brackets = new ArrayList<>();
        List<Slot> patterns = new ArrayList<>(merge(each, slot -> slot.pattern().index()));
        patterns.sort(Comparator.comparingDouble(slot -> slot.extent().from()));
        for (int start = 0, end = 1; start < patterns.size(); start = end++) {
            double reach = patterns.get(start).extent().to();
            for (; end < patterns.size() && patterns.get(end).extent().from() < reach; end++) {
                reach = Math.max(reach, patterns.get(end).extent().to());
            }
            List<Slot> even = evenly(
                    merge(patterns.subList(start, end), slot -> slot.pattern().index()));
            IntSummaryStatistics counts =
                    even.stream().mapToInt(slot -> slot.occurrences().length).summaryStatistics();
            boolean isUneven = counts.getMax() > counts.getMin() + 1;
            if (counts.getMax() > 1) {
                brackets.add(Bracket.over(even, isUneven ? "alternating" : Bracket.times(counts), 0));
            }
            for (Slot slot : even) {
                units.add(List.of(slot));
                if (isUneven) {
                    brackets.add(Bracket.over(List.of(slot), "× " + Words.count(slot.occurrences().length), 1));
                }
            }
        }
        return new Folding(units, brackets);
    }

    /** One slot for each key, in the keys' order. */
    private static List<Slot> merge(List<Slot> slots, ToIntFunction<Slot> key) {
        return slots.stream()
                .collect(Collectors.groupingBy(key::applyAsInt, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> new Slot(
                        same.get(0).pattern(),
                        same.stream()
                                .flatMapToInt(slot -> IntStream.of(slot.occurrences()))
                                .toArray(),
                        Slot.extent(same)))
                .toList();
    }

    /** Spreads glyphs over the time that they span together, and which each then stands for. */
    private static List<Slot> evenly(List<Slot> slots) {
        Span extent = Slot.extent(slots);
        return IntStream.range(0, slots.size())
                .mapToObj(index -> new Slot(
                                slots.get(index).pattern(), slots.get(index).occurrences(), extent)
                        .at(extent.at((index + 0.5) / slots.size()), 0))
                .toList();
    }
}
