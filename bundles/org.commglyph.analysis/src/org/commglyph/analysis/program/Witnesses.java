package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.store.PairIds;

/**
 * Chooses a few ranks that can each stand for all: those with many partners, so those inside the grid.
 *
 * @param operationOf by action
 * @param counted the operations that matter
 */
record Witnesses(Actions actions, IntUnaryOperator operationOf, IntFunction<OperationKind> kindOf, BitSet counted) {
    private static final int MOST = 7;

    /** In how many operations a rank takes part, and to how many partners it sends in them. */
    private record Reach(int rank, int operations, int partners) {}

    /** The best first; none if no rank has such operations. */
    int[] among(int[] ranks) {
        Comparator<Reach> wider = Comparator.comparingInt(Reach::operations).thenComparingInt(Reach::partners);
        List<Reach> all = IntStream.of(ranks)
                .mapToObj(this::reachOf)
                .filter(each -> each.operations > 0)
                .toList();
        if (all.isEmpty()) {
            return new int[0];
        }
        Reach widest = Collections.max(all, wider);
        List<Reach> best =
                all.stream().filter(each -> wider.compare(each, widest) == 0).toList();
        int[] good = all.stream()
                .filter(each -> each.partners >= Threshold.BULK * widest.partners)
                .mapToInt(Reach::rank)
                .toArray();
        // Rank 0 often has more to do, and only a pipeline's last rank may show where an iteration ends.
        boolean sweeps = counted.stream().anyMatch(operation -> kindOf.apply(operation) == OperationKind.WAVEFRONT);
        IntStream first = IntStream.of(best.get(best.size() / 2).rank, all.get(all.size() - 1).rank)
                .limit(sweeps ? 2 : 1);
        return IntStream.concat(first, IntStream.of(IntArrays.shuffle(good, new Random(1))))
                .distinct()
                .limit(MOST)
                .toArray();
    }

    private Reach reachOf(int rank) {
        BitSet operations = new BitSet();
        LongOpenHashSet channels = new LongOpenHashSet();
        for (int action = actions.first(rank), end = actions.first(rank + 1); action < end; action++) {
            int operation = operationOf.applyAsInt(action);
            if (operation != Ownership.NONE && counted.get(operation)) {
                operations.set(operation);
                if (actions.kind(action).sends() && !kindOf.apply(operation).isRooted()) {
                    channels.add(PairIds.pack(operation, actions.receiver(action)));
                }
            }
        }
        return new Reach(rank, operations.cardinality(), channels.size());
    }
}
