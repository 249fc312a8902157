package org.commglyph.analysis.patterns;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names messages by a formula of one piece. */
final class DirectFinder {
    /** With fewer ranks a tree, a fan or a transpose is also something simpler. */
    private static final int FEWEST_RANKS = 4;

    private static final int FEWEST_MESSAGES_ON_A_LATTICE = 3;

    private DirectFinder() {}

    /** Of equal fits the simpler wins. */
    static Fit find(Pairs pairs, int worldSize) {
        Fit shift = ShiftFinder.find(pairs, worldSize);
        if (shift.isExact() || worldSize < FEWEST_RANKS) {
            return shift;
        }
        int side = (int) Math.sqrt(worldSize);
        Stream<Direct> transposes = side * side == worldSize && side > 2
                ? Stream.of(new Transpose(side, false), new Transpose(side, true))
                : Stream.empty();
        Fit best = shift.or(best(
                        Stream.concat(transposes, Stream.of(new Fan(Kind.ALL_TO_ALL, Direct.NOBODY, worldSize))),
                        pairs))
                .or(rooted(pairs, worldSize));
        return best.isExact() ? best : best.or(onALattice(pairs, worldSize));
    }

    /** A fan or a tree. */
    static Fit rooted(Pairs pairs, int worldSize) {
        if (worldSize < FEWEST_RANKS || !Fit.isWithinReach(worldSize - 1L, pairs)) {
            return Fit.IRREGULAR;
        }
        int middle = pairs.size() / 2;
        Stream<Direct> fans = Stream.of(
                new Fan(Kind.ONE_TO_ALL, pairs.sender(middle), worldSize),
                new Fan(Kind.ALL_TO_ONE, pairs.receiver(middle), worldSize));
        BitSet senders = pairs.ranks(pairs::sender);
        BitSet receivers = pairs.ranks(pairs::receiver);
        Stream<Direct> trees = Stream.of(Tree.Branching.values())
                .flatMap(branching -> Stream.of(
                        new Tree(branching, senders.nextClearBit(0) % worldSize, true, worldSize),
                        new Tree(branching, receivers.nextClearBit(0) % worldSize, false, worldSize)));
        return best(Stream.concat(fans, trees), pairs);
    }

    private static Fit best(Stream<Direct> candidates, Pairs pairs) {
        return candidates
                .filter(formula -> Fit.isWithinReach(formula.messages(), pairs))
                .map(formula -> Fit.of(formula, pairs))
                .filter(fit -> Fit.tolerates(fit.exceptions(), pairs.size()))
                .reduce(Fit.IRREGULAR, Fit::or);
    }

    /** Finds the shift among the ranks that take part, numbered densely, and restates it in world ranks. */
    private static Fit onALattice(Pairs pairs, int worldSize) {
        int[] ranks = IntStream.range(0, pairs.size())
                .flatMap(index -> IntStream.of(pairs.sender(index), pairs.receiver(index)))
                .sorted()
                .distinct()
                .toArray();
        Optional<Lattice> lattice = pairs.size() < FEWEST_MESSAGES_ON_A_LATTICE || ranks.length == worldSize
                ? Optional.empty()
                : Lattice.of(ranks);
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
                        lattice.get()));
        return best(candidates.limit(shift.kind() == Kind.OFFSET ? 2 : 1), pairs);
    }
}
