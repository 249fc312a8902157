package org.commglyph.trace.store;

import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** Events that come out of order, kept outside the heap until they can be replayed in order. */
public final class Backlog {

    private final IntColumn lanes;
    private final IntColumn kinds;
    private final LongColumn times;
    private final LongColumn firsts;
    private final LongColumn seconds;

    public Backlog(Scratch scratch) {
        lanes = scratch.ints();
        kinds = scratch.ints();
        times = scratch.longs();
        firsts = scratch.longs();
        seconds = scratch.longs();
    }

    private Backlog(Backlog other, Permutation order, Scratch scratch) {
        lanes = order.apply(other.lanes, scratch);
        kinds = order.apply(other.kinds, scratch);
        times = order.apply(other.times, scratch);
        firsts = order.apply(other.firsts, scratch);
        seconds = order.apply(other.seconds, scratch);
    }

    /** The rows lane after lane, which are quick to sort and replay. A copy that this takes lies in {@code room}. */
    public Backlog byLane(int laneCount, Scratch room) {
        return IntStream.range(1, size()).allMatch(row -> lane(row - 1) <= lane(row))
                ? this
                : new Backlog(this, Permutation.sort(size(), laneCount, this::lane, room), room);
    }

    /** Adds a row and returns it. Its kind and its two values mean what the caller wants. */
    public int add(int lane, long time, int kind, long first, long second) {
        lanes.add(lane);
        times.add(time);
        firsts.add(first);
        seconds.add(second);
        return kinds.add(kind);
    }

    public int size() {
        return kinds.size();
    }

    public int lane(int row) {
        return lanes.get(row);
    }

    public long time(int row) {
        return times.get(row);
    }

    public int kind(int row) {
        return kinds.get(row);
    }

    public long first(int row) {
        return firsts.get(row);
    }

    public long second(int row) {
        return seconds.get(row);
    }

    /** The rows of each lane by time, and those of one time in the order in which they came. */
    public Buckets sorted(int laneCount, Scratch room) {
        return sorted(laneCount, lane -> lane, (one, other) -> 0, room);
    }

    /** The same, with some lanes merged into others, and an order of the caller's among the rows of one time. */
    public Buckets sorted(int laneCount, IntUnaryOperator merged, IntComparator ties, Scratch scratch) {
        Buckets byLane = Buckets.sort(size(), laneCount, row -> merged.applyAsInt(lane(row)), scratch);
        IntColumn spare = scratch.ints(size());
        IntComparator order = (one, other) ->
                time(one) == time(other) ? ties.compare(one, other) : Long.compare(time(one), time(other));
        Workers.forRanks(laneCount, "", Progress.NONE, lane -> {
            for (long width = 1, end = byLane.end(lane); width < byLane.size(lane); width *= 2) {
                for (long from = byLane.start(lane); from + width < end; from += 2 * width) {
                    merge(
                            byLane.items(),
                            spare,
                            (int) from,
                            (int) (from + width),
                            (int) Math.min(end, from + 2 * width),
                            order);
                }
            }
        });
        return byLane;
    }

    private static void merge(IntColumn rows, IntColumn spare, int from, int middle, int to, IntComparator order) {
        if (order.compare(rows.get(middle - 1), rows.get(middle)) <= 0) {
            return;
        }
        for (int at = from; at < middle; at++) {
            spare.set(at, rows.get(at));
        }
        for (int left = from, right = middle, at = from; left < middle; at++) {
            boolean takesRight = right < to && order.compare(rows.get(right), spare.get(left)) < 0;
            rows.set(at, takesRight ? rows.get(right++) : spare.get(left++));
        }
    }
}
