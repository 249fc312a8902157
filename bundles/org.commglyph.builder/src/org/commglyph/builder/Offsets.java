package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Finds a constant offset for each rank that keeps some {@link ClockBounds}. Of all such offsets it takes the middle
 * between the highest that are not above zero and the lowest that are not below. Rank 0's is 0.
 */
final class Offsets {
    /** A search that looks at each edge so often, and a million more, is given up. */
    private static final int MOST_PASSES = 30;

    private static final int NONE = -1;

    private final ClockBounds bounds;
    private final int ranks;
    private final IntUnaryOperator chosen;
    /** Neighbouring bounds between the same two nodes make one edge. Each begins at so many of the chosen. */
    private final IntColumn firsts;

    /** By edge. */
    private final LongColumn gaps;

    private final Direction forwards;
    private final Direction backwards;

    /** The edges by the node at one of their ends, and for each place there the node at the other and the gap. */
    private record Direction(Buckets edges, IntColumn targets, LongColumn gaps) {}

    /** Of some of the bounds. */
    Offsets(ClockBounds bounds, int count, IntUnaryOperator chosen, Scratch scratch) {
        this.bounds = bounds;
        this.chosen = chosen;
        ranks = bounds.ranks();
        firsts = scratch.ints();
        IntColumn earlier = scratch.ints();
        IntColumn later = scratch.ints();
        for (int at = 0, from = NONE, to = NONE; at < count; at++) {
            int bound = chosen.applyAsInt(at);
            if (bounds.rows.earlier().get(bound) != from || bounds.rows.later().get(bound) != to) {
                from = bounds.rows.earlier().get(bound);
                to = bounds.rows.later().get(bound);
                firsts.add(at);
                earlier.add(from);
                later.add(to);
            }
        }
        firsts.add(count);
        gaps = scratch.longs(earlier.size());
        Workers.Both<Direction, Direction> both = Workers.both(
                Progress.NONE, any -> direction(earlier, later, scratch), any -> direction(later, earlier, scratch));
        forwards = both.first();
        backwards = both.second();
    }

    private Direction direction(IntColumn from, IntColumn to, Scratch scratch) {
        Buckets sorted = Buckets.sortOnAllCores(from.size(), bounds.nodes(), from::get, scratch);
        return new Direction(
                sorted, scratch.ints(from.size(), place -> to.get(sorted.item(place))), scratch.longs(from.size()));
    }

    /** Gives each edge the least of its bounds' gaps, as they have last been measured. */
    private void weigh() {
        Workers.inRanges(gaps.size(), Workers.ROWS, (first, end) -> {
            for (int edge = first; edge < end; edge++) {
                long gap = Long.MAX_VALUE;
                for (int at = firsts.get(edge), last = firsts.get(edge + 1); at < last; at++) {
                    gap = Math.min(gap, bounds.gap(chosen.applyAsInt(at)));
                }
                gaps.set(edge, gap);
            }
        });
        for (Direction direction : List.of(forwards, backwards)) {
            Workers.inRanges(gaps.size(), Workers.ROWS, (first, end) -> {
                for (int place = first; place < end; place++) {
                    direction.gaps.set(place, gaps.get(direction.edges.item(place)));
                }
            });
        }
    }

    /**
     * Those that keep all bounds, or else miss none by much more than they must. As it is, none is missed by more than
     * {@code misfit}.
     */
    long[] nearest(long misfit, Progress progress) {
        return solve(progress).orElseGet(() -> {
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

    /** Empty if the bounds contradict each other. */
    Optional<long[]> solve(Progress progress) {
        weigh();
        return solve(0, progress);
    }

    /** With each bound loosened by some nanoseconds. */
    private Optional<long[]> solve(long slack, Progress progress) {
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
        Buckets leaving = direction.edges;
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
                long least = moves[node] - direction.gaps.get(place) - slack;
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
