package org.commglyph.analysis.patterns;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Fan;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Lattice;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.analysis.formulas.Restricted;
import org.commglyph.analysis.formulas.Shift;
import org.commglyph.analysis.formulas.Transpose;
import org.commglyph.analysis.formulas.Tree;

/** Names messages by a formula of one piece. */
final class DirectFinder {
    /** With fewer ranks a tree, a fan or a transpose is also something simpler. */
    private static final int FEWEST_RANKS = 4;

    private static final int ROOTS_TRIED = 3;

    private DirectFinder() {}

    /** Of equal fits the simpler wins. */
    static Fit find(Pairs pairs, int worldSize) {
        Fit shift = ShiftFinder.find(pairs, worldSize);
        if (shift.isExact() || worldSize < FEWEST_RANKS) {
            return shift;
        }
        Stream<Direct> others = Stream.of(
                new Shift(Kind.OFFSET, 0, worldSize, 0, worldSize, worldSize),
                new Fan(Kind.ALL_TO_ALL, Direct.NOBODY, false, worldSize),
                new Fan(Kind.ALL_TO_ALL, Direct.NOBODY, true, worldSize));
        Fit best = shift.or(best(Stream.concat(transposes(pairs, worldSize), others), pairs))
                .or(rooted(pairs, worldSize));
        return best.isExact() ? best : best.or(onALattice(pairs, worldSize)).or(fromALattice(pairs, worldSize));
    }

    /** Square ones of single ranks or of pairs, and the one whose height is where rank 1 sends. */
    private static Stream<Direct> transposes(Pairs pairs, int worldSize) {
        int side = (int) Math.sqrt(worldSize);
        int half = (int) Math.sqrt(worldSize / 2.0);
        int height = Math.max(1, pairs.receiver(pairs.sender(0) == 0 ? Math.min(1, pairs.size() - 1) : 0));
        return Stream.of(false, true)
                .flatMap(diagonal -> Stream.of(
                        new Transpose(side, side, 1, diagonal),
                        new Transpose(half, half, 2, diagonal),
                        new Transpose(worldSize / height, height, 1, diagonal)))
                .filter(each -> each.width() * each.height() * each.block() == worldSize)
                .filter(each -> Math.min(each.width(), each.height()) >= (each.withDiagonal() ? 2 : 3))
                .map(Direct.class::cast);
    }

    /** A fan or a tree. */
    private static Fit rooted(Pairs pairs, int worldSize) {
        if (!Fit.isWithinReach(worldSize - 1L, pairs) && pairs.size() != worldSize) {
            return Fit.IRREGULAR;
        }
        int middle = pairs.size() / 2;
        Stream<Direct> fans = Stream.of(false, true)
                .flatMap(withSelf -> Stream.of(
                        new Fan(Kind.ONE_TO_ALL, pairs.sender(middle), withSelf, worldSize),
                        new Fan(Kind.ALL_TO_ONE, pairs.receiver(middle), withSelf, worldSize)));
        BitSet senders = pairs.ranks(pairs::sender);
        BitSet receivers = pairs.ranks(pairs::receiver);
        Stream<Direct> trees =
                Stream.concat(trees(receivers, senders, true, worldSize), trees(senders, receivers, false, worldSize));
        return best(Stream.concat(fans, trees), pairs);
    }

    /** The root is a parent and no child. So is a rank whose own message is missing. */
    private static Stream<Direct> trees(BitSet parents, BitSet children, boolean towardsRoot, int worldSize) {
        return parents.stream()
                .filter(rank -> !children.get(rank))
                .limit(ROOTS_TRIED)
                .boxed()
                .flatMap(root -> Stream.of(Tree.Branching.values())
                        .map(branching -> new Tree(branching, root, towardsRoot, worldSize)));
    }

    private static Fit best(Stream<Direct> candidates, Pairs pairs) {
        return candidates
                .filter(formula -> Fit.isWithinReach(formula.messages(), pairs))
                .map(formula -> Fit.of(formula, pairs))
                .filter(fit -> Fit.tolerates(fit.exceptions(), pairs.size()))
                .reduce(Fit.IRREGULAR, Fit::or);
    }

    /** The part of a ring that the ranks of a lattice send. */
    private static Fit fromALattice(Pairs pairs, int worldSize) {
        int[] strides = IntStream.range(0, pairs.size())
                .map(pairs::displacement)
                .distinct()
                .limit(3)
                .toArray();
        if (pairs.size() < FEWEST_RANKS
                || 2 * pairs.size() > worldSize
                || strides.length != 2
                || (long) strides[0] * strides[1] >= 0) {
            return Fit.IRREGULAR;
        }
        int group = Math.abs(strides[0] - strides[1]);
        Shift ring = new Shift(
                Kind.RING,
                strides[Math.abs(strides[0]) < Math.abs(strides[1]) ? 0 : 1],
                group,
                0,
                worldSize,
                worldSize);
        return Lattice.of(pairs.ranks(pairs::sender).stream().toArray())
                .filter(senders -> worldSize % group == 0 && strides[0] != -strides[1])
                .map(senders -> Fit.of(new Restricted(ring, senders, true), pairs))
                .filter(Fit::isExact)
                .orElse(Fit.IRREGULAR);
    }

    /** Finds the shift among the ranks that take part, numbered densely, and restates it in world ranks. */
    private static Fit onALattice(Pairs pairs, int worldSize) {
        int[] ranks = IntStream.range(0, pairs.size())
                .flatMap(index -> IntStream.of(pairs.sender(index), pairs.receiver(index)))
                .sorted()
                .distinct()
                .toArray();
        Optional<Lattice> lattice =
                ranks.length < FEWEST_RANKS || ranks.length == worldSize ? Optional.empty() : Lattice.of(ranks);
        if (lattice.isEmpty()) {
            return Fit.IRREGULAR;
        }
        Pairs dense = new Pairs(
                pairs.size(),
                index -> Arrays.binarySearch(ranks, pairs.sender(index)),
                index -> Arrays.binarySearch(ranks, pairs.receiver(index)));
        Fit fit = ShiftFinder.find(dense, ranks.length);
        if (!fit.isExact() || !(fit.formula() instanceof Shift shift)) {
            return Fit.IRREGULAR;
        }
        int stride = ranks[Math.abs(shift.stride())] - ranks[0];
        int group = (int) Math.min(worldSize, (long) stride * shift.groupSize() / Math.abs(shift.stride()));
        Stream<Direct> candidates = IntStream.of(group, worldSize)
                .mapToObj(size -> new Restricted(
                        new Shift(shift.kind(), Integer.signum(shift.stride()) * stride, size, 0, worldSize, worldSize),
                        lattice.get(),
                        false));
        return best(candidates.limit(shift.kind() == Kind.OFFSET ? 2 : 1), pairs);
    }
}
