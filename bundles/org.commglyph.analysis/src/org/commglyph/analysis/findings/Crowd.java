package org.commglyph.analysis.findings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.program.Extent;
import org.commglyph.analysis.program.ProcessGrid;
import org.commglyph.trace.Nodes;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.text.Words;

/**
 * The ranks that compute most in a phase: those of a duty or a node, a slice of the grid, or some ranks.
 *
 * @param clause "rank 3 computes for 2 s, and the mean rank for 1 s"
 * @param moves a sentence on where they are later, if that is elsewhere
 */
record Crowd(String clause, String moves, Bond bond) {
    /** What they have in common. */
    enum Bond {
        DUTY,
        NODE,
        OTHER
    }

    /** A place on the grid or a node explains at least this share of the variance between the ranks. */
    private static final double EXPLAINS = 0.6;

    /** "About as long": short of the busiest by at most this share of its lead over the mean. */
    private static final double ALIKE = 0.25;

    /** A slice computes at least so many times as much as the mean. */
    private static final double CROWDED = 1.1;

    private static final int MOST_MOVES = 4;

    /** The busiest slices of a block of turns: those at some coordinates on an axis. */
    record Slice(int axis, List<Integer> at, double ratio) {}

    static Crowd of(Inquiry inquiry, PhaseCosts costs) {
        return inquiry.structure
                .grid()
                .flatMap(grid -> ofDuty(inquiry, costs, grid.seating()))
                .or(() -> onNode(inquiry, costs))
                .or(() -> inquiry.structure.grid().flatMap(grid -> onGrid(grid, costs)))
                .orElseGet(() -> ofRanks(inquiry, costs));
    }

    /** The computing of some ranks, and of the others. */
    private record Parted(LongSummaryStatistics own, LongSummaryStatistics others) {
        /** Empty unless several are chosen, and all of those compute clearly longer than any other rank. */
        static Optional<Parted> by(IntPredicate isChosen, Inquiry inquiry, PhaseCosts costs) {
            Extent extent = inquiry.structure.extent();
            LongSummaryStatistics own = extent.active()
                    .filter(isChosen)
                    .mapToLong(costs::computingOf)
                    .summaryStatistics();
            LongSummaryStatistics others = extent.active()
                    .filter(isChosen.negate())
                    .mapToLong(costs::computingOf)
                    .summaryStatistics();
            return Optional.of(new Parted(own, others))
                    .filter(any -> own.getCount() > 1
                            && others.getCount() > 0
                            && own.getMin() - others.getMax()
                                    > Math.max(own.getMax() - own.getMin(), others.getMax() - others.getAverage()));
        }

        Crowd as(String which, Bond bond) {
            return new Crowd(
                    "the " + Words.count(own.getCount(), "rank") + " " + which + " compute for "
                            + Words.duration((long) own.getAverage()) + ", and the others for "
                            + Words.duration((long) others.getAverage()),
                    "",
                    bond);
        }
    }

    private static Optional<Crowd> ofDuty(Inquiry inquiry, PhaseCosts costs, ProcessGrid.Seating seating) {
        boolean isSeated = seating.has(costs.busiestRank());
        return Parted.by(rank -> seating.has(rank) == isSeated, inquiry, costs)
                .filter(parted -> parted.others.getCount() > 1
                        // Beside a few idle servers, an uneven load within the duty costs more.
                        && parted.own.getMax() - parted.own.getAverage()
                                < parted.own.getAverage() - costs.breakdown().meanComputing())
                .map(parted -> parted.as(isSeated ? "on the grid" : "outside the grid", Bond.DUTY));
    }

    private static Optional<Crowd> onNode(Inquiry inquiry, PhaseCosts costs) {
        Nodes nodes = inquiry.trace.nodes();
        int node = nodes.of(costs.busiestRank());
        return Parted.by(rank -> nodes.of(rank) == node, inquiry, costs)
                .filter(parted -> node != Nodes.UNKNOWN && parted.others.getCount() >= parted.own.getCount())
                .map(parted -> parted.as("of node " + nodes.name(node), Bond.NODE));
    }

    /** Along the axis that explains most; none unless that does in most blocks. */
    static List<Slice> slicesOf(PhaseCosts costs) {
        return IntStream.range(0, costs.axes() > 1 ? costs.axes() : 0)
                .mapToObj(axis -> IntStream.range(0, costs.blocks())
                        .filter(block -> costs.explainedBy(block, axis) >= EXPLAINS)
                        .mapToObj(block -> busiest(costs, block, axis))
                        .filter(slice -> slice.ratio >= CROWDED)
                        .toList())
                .filter(slices -> 2 * slices.size() > costs.blocks())
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }

    private static Optional<Crowd> onGrid(ProcessGrid grid, PhaseCosts costs) {
        List<Slice> slices = slicesOf(costs);
        if (slices.isEmpty()) {
            return Optional.empty();
        }
        List<Slice> changes = new ArrayList<>();
        for (Slice slice : slices) {
            if (changes.isEmpty() || Collections.disjoint(slice.at, changes.get(changes.size() - 1).at)) {
                changes.add(slice);
            }
        }
        int axis = slices.get(0).axis;
        boolean isOne = slices.get(0).at.size() == 1;
        String noun = grid.sliceAcross(axis) + (isOne ? "" : "s");
        String ratio = (isOne ? " computes " : " compute ")
                + String.format(
                        Locale.ROOT,
                        "%.1f",
                        slices.stream().mapToDouble(Slice::ratio).average().orElseThrow())
                + " times as much as the mean";
        String name = grid.nameOf(axis) + " = ";
        if (changes.size() == 1) {
            return Optional.of(new Crowd(
                    "the grid's " + noun + " at " + name + Words.stretches(changes.get(0).at) + ratio, "", Bond.OTHER));
        }
        return Optional.of(new Crowd(
                (isOne ? "one " : "some ") + noun + " of the grid" + ratio,
                changes.size() > MOST_MOVES
                        ? " Where that is keeps changing."
                        : " The load moves from " + name
                                + changes.stream()
                                        .map(slice -> Words.stretches(slice.at))
                                        .collect(Collectors.joining(" to "))
                                + ".",
                Bond.OTHER));
    }

    private static Slice busiest(PhaseCosts costs, int block, int axis) {
        long[] sums = costs.computingAlong(block, axis);
        LongSummaryStatistics all = LongStream.of(sums).summaryStatistics();
        List<Integer> at = IntStream.range(0, sums.length)
                .filter(each -> all.getMax() - sums[each] <= ALIKE * (all.getMax() - all.getAverage()))
                .boxed()
                .toList();
        return new Slice(axis, at, all.getMax() / all.getAverage());
    }

    /** "the ranks at x = 0-2 and y = 0-2", if they fill that. */
    private static Optional<String> blockOf(ProcessGrid grid, List<Integer> ranks) {
        if (grid.axes() < 2
                || grid.seating().groups() > 1
                || ranks.size() < Threshold.RANKS
                || !ranks.stream().allMatch(grid.seating()::has)) {
            return Optional.empty();
        }
        List<List<Integer>> sides = IntStream.range(0, grid.axes())
                .mapToObj(axis -> ranks.stream()
                        .map(rank -> grid.coordinate(rank, axis))
                        .distinct()
                        .sorted()
                        .toList())
                .toList();
        return Optional.of(IntStream.range(0, grid.axes())
                        .mapToObj(axis -> grid.nameOf(axis) + " = " + Words.stretches(sides.get(axis)))
                        .collect(Collectors.joining(" and ", "the ranks at ", "")))
                .filter(any -> sides.stream().mapToLong(List::size).reduce(1, Math::multiplyExact) == ranks.size());
    }

    private static Crowd ofRanks(Inquiry inquiry, PhaseCosts costs) {
        Breakdown breakdown = costs.breakdown();
        long most = breakdown.mostComputing();
        List<Integer> busy = inquiry.structure
                .extent()
                .active()
                .filter(rank -> most - costs.computingOf(rank) <= ALIKE * (most - breakdown.meanComputing()))
                .boxed()
                .toList();
        return new Crowd(
                inquiry.structure.grid().flatMap(grid -> blockOf(grid, busy)).orElse(Words.ranks(busy))
                        + (busy.size() == 1 ? " computes for " : " compute for about ") + Words.duration(most)
                        + " against a mean of " + Words.duration((long) breakdown.meanComputing()),
                costs.turns() > 2 && 2 * breakdown.imbalance() < Imbalance.inTurns(costs)
                        ? " The busiest ranks change as the loop goes on."
                        : "",
                Bond.OTHER);
    }
}
