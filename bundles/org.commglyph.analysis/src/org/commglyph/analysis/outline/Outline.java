package org.commglyph.analysis.outline;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Patterns;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.store.Table;

/** A run as a short program: its occurrences in the order of their first steps, with repeats folded into loops. */
public final class Outline {
    private final List<Node> nodes;
    private final Buckets inOrder;
    private final IntColumn leafOfOccurrence;
    private final Buckets occurrencesOfLeaf;

    /** The columns live in {@code scratch}. */
    public Outline(Patterns patterns, int steps, Table results, Scratch scratch) {
        Occurrences occurrences = patterns.occurrences();
        IntUnaryOperator pattern = occurrence -> patterns.of(occurrence).index();
        inOrder = Buckets.sort(occurrences.count(), patterns.all().size(), pattern, scratch)
                .thenBy(steps, occurrences::firstStep, scratch);
        LoopFinder loops = new LoopFinder(IntStream.range(0, occurrences.count())
                .map(inOrder::item)
                .map(pattern)
                .toArray());
        nodes = loops.nodes();

        leafOfOccurrence = scratch.ints(occurrences.count());
        for (int place = 0; place < occurrences.count(); place++) {
            leafOfOccurrence.set(inOrder.item(place), loops.leafAt(place));
        }
        occurrencesOfLeaf = results.keep(
                "leaves.occurrences",
                inOrder.thenBy((int) nodes.stream().flatMap(Node::leaves).count(), leafOfOccurrence::get, scratch));
        results.keep("steps.occurrences", inOrder);
        results.with("occurrences.leaf", leafOfOccurrence).put("outline", new Top(nodes));
    }

    @Stored("Outline")
    private record Top(List<Node> nodes) {}

    public Outline(Sections stored) {
        nodes = stored.get("outline", Top.class).nodes;
        inOrder = stored.buckets("steps.occurrences");
        leafOfOccurrence = stored.ints("occurrences.leaf");
        occurrencesOfLeaf = stored.buckets("leaves.occurrences");
    }

    /** The lines of an outline of its own for some occurrences, whose patterns have other indices there. */
    public List<Node> nodesOf(IntPredicate isWanted, IntUnaryOperator patternOf) {
        return new LoopFinder(occurrences().filter(isWanted).map(patternOf).toArray()).nodes();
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
}
