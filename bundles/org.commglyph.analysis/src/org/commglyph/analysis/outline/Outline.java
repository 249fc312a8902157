package org.commglyph.analysis.outline;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Patterns;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/** A run as a short program: its occurrences in the order of their first steps, with repeats folded into loops. */
public final class Outline implements Serializable {
    private final List<Node> nodes;
    private final Buckets inOrder;
    private final IntColumn leafOfOccurrence;
    private final Buckets occurrencesOfLeaf;
    private final List<List<Node.Loop>> loopsOfLeaf = new ArrayList<>();

    /** The columns live in {@code scratch}. */
    public Outline(Patterns patterns, int steps, Scratch scratch) {
        Occurrences occurrences = patterns.occurrences();
        IntUnaryOperator pattern = occurrence -> patterns.of(occurrence).index();
        inOrder = Buckets.sort(occurrences.count(), patterns.all().size(), pattern, scratch)
                .thenBy(steps, occurrences::firstStep, scratch);
        LoopFinder loops = new LoopFinder(IntStream.range(0, occurrences.count())
                .map(inOrder::item)
                .map(pattern)
                .toArray());
        nodes = loops.nodes();
        nodes.forEach(node -> descend(node, List.of()));
        leafOfOccurrence = scratch.ints(occurrences.count());
        for (int place = 0; place < occurrences.count(); place++) {
            leafOfOccurrence.set(inOrder.item(place), loops.leafAt(place));
        }
        occurrencesOfLeaf = inOrder.thenBy(loopsOfLeaf.size(), leafOfOccurrence::get, scratch);
    }

    /** The lines of an outline of its own for some occurrences, whose patterns have other indices there. */
    public List<Node> nodesOf(IntPredicate isWanted, IntUnaryOperator patternOf) {
        return new LoopFinder(occurrences().filter(isWanted).map(patternOf).toArray()).nodes();
    }

    private void descend(Node node, List<Node.Loop> around) {
        if (node instanceof Node.Loop loop) {
            List<Node.Loop> inside =
                    Stream.concat(around.stream(), Stream.of(loop)).toList();
            loop.body().forEach(child -> descend(child, inside));
        } else {
            loopsOfLeaf.add(around);
        }
    }

    public List<Node> nodes() {
        return nodes;
    }

    /** All occurrences, in the outline's order. */
    public IntStream occurrences() {
        return IntStream.range(0, inOrder.items().size()).map(inOrder::item);
    }

    public int[] occurrencesOf(Node.Leaf leaf) {
        return occurrencesOfLeaf.toArray(leaf.id());
    }

    /** The occurrences of a loop's first turn. */
    public int[] firstTurn(Node.Loop loop) {
        IntSummaryStatistics leaves = loop.leaves().mapToInt(Node.Leaf::id).summaryStatistics();
        long endOfFirstLine = leaves.getMin() + loop.body().get(0).leaves().count();
        int[] run = occurrences()
                .dropWhile(each -> leafOf(each) != leaves.getMin())
                .takeWhile(each -> leafOf(each) >= leaves.getMin() && leafOf(each) <= leaves.getMax())
                .toArray();
        int end = IntStream.range(1, run.length)
                .filter(at -> loop.body().size() == 1
                        || leafOf(run[at]) < endOfFirstLine && leafOf(run[at - 1]) >= endOfFirstLine)
                .findFirst()
                .orElse(run.length);
        return Arrays.copyOf(run, end);
    }

    /** The id of an occurrence's leaf. */
    public int leafOf(int occurrence) {
        return leafOfOccurrence.get(occurrence);
    }

    /** The loops around a leaf, the outermost first. */
    public List<Node.Loop> loopsOf(int leaf) {
        return loopsOfLeaf.get(leaf);
    }
}
