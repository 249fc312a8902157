package org.commglyph.analysis.patterns;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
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
import org.commglyph.trace.Threshold;

/** Names messages by a formula of one piece. */
final class DirectFinder {

    private static final int ROOTS_TRIED = 3;
    /** That of its body, and that of its wrap-around. */
    private static final int RING_STRIDES = 2;

    /** Each proposes formulas for some messages among so many ranks. One that fits well enough names them. */
    private static final List<BiFunction<Pairs, Integer, Stream<Direct>>> PROPOSERS = List.of(
            Transpose::candidates,
            (any, ranks) -> Stream.of(new Shift(Kind.OFFSET, 0, ranks, 0, ranks, ranks)),
            (any, ranks) ->
                    Stream.of(false, true).map(withSelf -> new Fan(Kind.ALL_TO_ALL, Direct.NOBODY, withSelf, ranks)));

    private DirectFinder() {}

    /** Of equal fits the simpler wins. */
    static Fit find(Pairs pairs, int worldSize) {
        Fit shift = ShiftFinder.find(pairs, worldSize);
        if (shift.isExact() || worldSize < Threshold.RANKS) {
            return shift;
        }
        Fit best = shift.or(best(PROPOSERS.stream().flatMap(each -> each.apply(pairs, worldSize)), pairs))
                .or(rooted(pairs, worldSize));
        return best.isExact() ? best : best.or(onALattice(pairs, worldSize)).or(fromALattice(pairs, worldSize));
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
        if (pairs.size() < Threshold.RANKS || 2 * pairs.size() > worldSize) {
            return Fit.IRREGULAR;
        }
        int[] strides = IntStream.range(0, pairs.size())
                .map(pairs::displacement)
                .distinct()
                .limit(RING_STRIDES + 1)
                .toArray();
        if (strides.length != RING_STRIDES || (long) strides[0] * strides[1] >= 0) {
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
        int[] ranks = pairs.ranks();
        Optional<Lattice> lattice =
                ranks.length < Threshold.RANKS || ranks.length == worldSize ? Optional.empty() : Lattice.of(ranks);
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
