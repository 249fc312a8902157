package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Finds a constant offset for each rank that keeps some {@link ClockBounds}. Of all such offsets it takes the middle
 * between the highest that are not above zero and the lowest that are not below. Rank 0's is 0.
 */
final class Offsets {
    /** A search that looks at each bound so often, and a million more, is given up. */
    private static final int MOST_PASSES = 30;

    private static final int NONE = -1;

    private final ClockBounds bounds;
    private final int ranks;
    private final Direction forwards;
    private final Direction backwards;

    /** The bounds by the node at one of their ends, and for each place there the node at the other. */
    private record Direction(Buckets bounds, IntColumn targets) {
        static Direction of(
                IntColumn from, IntColumn to, int nodes, int count, IntUnaryOperator chosen, Scratch scratch) {
            Buckets sorted = Buckets.sortOnAllCores(count, nodes, at -> from.get(chosen.applyAsInt(at)), scratch);
            for (int place = 0; place < count; place++) {
                sorted.items().set(place, chosen.applyAsInt(sorted.item(place)));
            }
            return new Direction(sorted, scratch.ints(count, place -> to.get(sorted.item(place))));
        }
    }

    /** Of some of the bounds. It takes their gaps as they have last been measured. */
    Offsets(ClockBounds bounds, int count, IntUnaryOperator chosen, Scratch scratch) {
        this.bounds = bounds;
        ranks = bounds.ranks();
        Workers.Both<Direction, Direction> both = Workers.both(
                Progress.NONE,
                any -> Direction.of(bounds.earlier, bounds.later, bounds.nodes(), count, chosen, scratch),
                any -> Direction.of(bounds.later, bounds.earlier, bounds.nodes(), count, chosen, scratch));
        forwards = both.first();
        backwards = both.second();
    }

    /**
     * Those that keep all bounds, or else miss none by much more than they must. As it is, none is missed by more than
     * {@code misfit}.
     */
    long[] nearest(long misfit, Progress progress) {
        return solve(0, progress).orElseGet(() -> {
            long[] best = new long[ranks];
            for (long slack = misfit / 2; slack > 0; slack /= 2) {
                Optional<long[]> found = solve(slack, progress);
                if (found.isEmpty()) {
                    break;
                }
                best = found.get();
            }
            return best;
        });
    }

    /** With each bound loosened by some nanoseconds; empty if they contradict each other all the same. */
    Optional<long[]> solve(long slack, Progress progress) {
        return push(forwards, slack, progress)
                .flatMap(raised -> push(backwards, slack, progress).map(lowered -> {
                    IntToLongFunction middle = rank -> raised[rank] - lowered[rank] >> 1;
                    return IntStream.range(0, ranks)
                            .mapToLong(rank -> middle.applyAsLong(rank) - middle.applyAsLong(0))
                            .toArray();
                }));
    }

    /** How far each node must move, from zero, for the bounds to hold in one direction; by Bellman, Ford and Moore. */
    private Optional<long[]> push(Direction direction, long slack, Progress progress) {
        Buckets leaving = direction.bounds;
        long[] moves = new long[leaving.keys()];
        Arrays.fill(moves, ranks, moves.length, Long.MIN_VALUE);
        int[] pushers = new int[moves.length];
        Arrays.fill(pushers, NONE);
        IntArrayFIFOQueue queue = new IntArrayFIFOQueue();
        BitSet queued = new BitSet();
        queued.set(0, ranks);
        IntStream.range(0, ranks).forEach(queue::enqueue);
        long most = (long) MOST_PASSES * leaving.items().size() + 1_000_000;
        for (long looks = 0, turns = 1; !queue.isEmpty(); turns++) {
            int node = queue.dequeueInt();
            queued.clear(node);
            progress.count(Synchroniser.TASK, turns, most);
            looks += leaving.size(node);
            for (int place = leaving.start(node), end = leaving.end(node); place < end; place++) {
                int target = direction.targets.get(place);
                long least = moves[node] - bounds.gap(leaving.item(place)) - slack;
                if (least > moves[target]) {
                    moves[target] = least;
                    pushers[target] = node;
                    if (!queued.get(target)) {
                        queued.set(target);
                        queue.enqueue(target);
                    }
                }
            }
            if (looks > most
                    || moves[node] > 2 * TraceBuilder.MAX_TIME
                    || turns % moves.length == 0 && hasCircle(pushers)) {
                return Optional.empty();
            }
        }
        return Optional.of(moves);
    }

    /** Nodes that push each other in a circle would do so for ever. */
    private static boolean hasCircle(int[] pushers) {
        int[] walks = new int[pushers.length];
        for (int first = 0; first < pushers.length; first++) {
            int node = first;
            for (; node != NONE && walks[node] == 0; node = pushers[node]) {
                walks[node] = first + 1;
            }
            if (node != NONE && walks[node] == first + 1) {
                return true;
            }
        }
        return false;
    }
}
