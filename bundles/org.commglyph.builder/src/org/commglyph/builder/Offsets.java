package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Correction;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * Finds a constant offset for each rank that keeps some {@link ClockBounds}. Of all such offsets it takes the middle
 * between the highest that are not above zero and the lowest that are not below. Rank 0's is 0.
 */
final class Offsets {
    /** A search that looks at each bound so often, and a million more, is given up. */
    private static final int MOST_PASSES = 30;

    private static final int NONE = -1;

    private final int ranks;
    private final IntColumn earlier;
    private final IntColumn later;
    private final LongColumn gaps;
    private final Buckets byEarlier;
    private final Buckets byLater;
    private final Progress progress;

    /** Of some of the bounds, as they are after a correction. */
    Offsets(
            ClockBounds bounds,
            int count,
            IntUnaryOperator chosen,
            Correction after,
            Scratch scratch,
            Progress progress) {
        this.progress = progress;
        ranks = after.ranks();
        earlier = scratch.ints(count, at -> bounds.earlier.get(chosen.applyAsInt(at)));
        later = scratch.ints(count, at -> bounds.later.get(chosen.applyAsInt(at)));
        gaps = scratch.longs(count, at -> bounds.gap(chosen.applyAsInt(at), after));
        byEarlier = Buckets.sort(count, bounds.nodes(), earlier::get, scratch);
        byLater = Buckets.sort(count, bounds.nodes(), later::get, scratch);
    }

    /**
     * Those that keep all bounds, or else miss none by much more than they must. As it is, none is missed by more than
     * {@code misfit}.
     */
    long[] nearest(long misfit) {
        return solve(0).orElseGet(() -> {
            long[] best = new long[ranks];
            for (long slack = misfit / 2; slack > 0; slack /= 2) {
                Optional<long[]> found = solve(slack);
                if (found.isEmpty()) {
                    break;
                }
                best = found.get();
            }
            return best;
        });
    }

    /** With each bound loosened by some nanoseconds; empty if they contradict each other all the same. */
    Optional<long[]> solve(long slack) {
        return push(byEarlier, later, slack)
                .flatMap(raised -> push(byLater, earlier, slack).map(lowered -> {
                    IntToLongFunction middle = rank -> raised[rank] - lowered[rank] >> 1;
                    return IntStream.range(0, ranks)
                            .mapToLong(rank -> middle.applyAsLong(rank) - middle.applyAsLong(0))
                            .toArray();
                }));
    }

    /** How far each node must move, from zero, for the bounds to hold in one direction; by Bellman, Ford and Moore. */
    private Optional<long[]> push(Buckets bounds, IntColumn targets, long slack) {
        long[] moves = new long[bounds.keys()];
        Arrays.fill(moves, ranks, moves.length, Long.MIN_VALUE);
        int[] pushers = new int[moves.length];
        Arrays.fill(pushers, NONE);
        IntArrayFIFOQueue queue = new IntArrayFIFOQueue();
        BitSet queued = new BitSet();
        queued.set(0, ranks);
        IntStream.range(0, ranks).forEach(queue::enqueue);
        long most = (long) MOST_PASSES * gaps.size() + 1_000_000;
        for (long looks = 0, turns = 1; !queue.isEmpty(); turns++) {
            int node = queue.dequeueInt();
            queued.clear(node);
            for (int place = bounds.start(node); place < bounds.end(node); place++) {
                progress.count(Synchroniser.TASK, looks++, most);
                int target = targets.get(bounds.item(place));
                long least = moves[node] - gaps.get(bounds.item(place)) - slack;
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
