package org.commglyph.trace;

import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;

/** Takes each rank's times to one clock: by an offset, and a drift that is linear between evenly spaced knots. */
public final class Correction {
    private final long[] offsets;
    private final Scratch scratch;

    /** Knot after knot, and there by rank; empty while there is no drift. */
    private LongColumn knots;

    private int segments;
    private long from;
    private long length;

    /** Segments a nanosecond. */
    private double pace;

    /** One that changes nothing yet. */
    public Correction(int ranks, Scratch scratch) {
        this.scratch = scratch;
        offsets = new long[ranks];
        knots = scratch.longs();
    }

    public Correction(Sections stored, Scratch scratch) {
        this.scratch = scratch;
        offsets = stored.longs("offsets").toArray();
        knots = stored.longs("knots");
        segments = Math.max(0, knots.size() / offsets.length - 1);
        from = stored.get("from", Long.class);
        length = stored.get("length", Long.class);
        pace = segments / (double) Math.max(1, length);
    }

    /** For the store. */
    public Table table() {
        Table table = new Table()
                .with("offsets", scratch.longs(ranks(), rank -> offsets[rank]))
                .with("knots", knots);
        table.put("from", from);
        table.put("length", length);
        return table;
    }

    public int ranks() {
        return offsets.length;
    }

    public boolean drifts() {
        return segments > 0;
    }

    /** Keeps the order of a rank's times. */
    public long apply(int rank, long recorded) {
        long time = recorded + offsets[rank];
        if (segments == 0) {
            return time;
        }
        double position = Math.max(0, Math.min(length, time - from)) * pace;
        int segment = Math.min(segments - 1, (int) position);
        long left = knots.get(placeOf(rank, segment));
        long right = knots.get(placeOf(rank, segment + 1));
        return time + left + (long) Math.rint((right - left) * (position - segment));
    }

    /** Adds to each rank's times. */
    public void shift(long[] moves) {
        for (int rank = 0; rank < offsets.length; rank++) {
            offsets[rank] += segments == 0 ? moves[rank] : 0;
            for (int knot = 0; segments > 0 && knot <= segments; knot++) {
                move(rank, knot, moves[rank]);
            }
        }
    }

    /** Lays the knots between two corrected times. */
    public void allowDrift(long first, long last, int count) {
        segments = count;
        from = first;
        length = Math.max(1, last - first);
        pace = segments / (double) length;
        knots = scratch.longs(offsets.length * (count + 1));
    }

    /** Which of some equal windows a corrected time lies in. */
    public int windowOf(long time, int windows) {
        return (int) Math.max(0, Math.min(windows - 1, (double) (time - from) / length * windows));
    }

    /** Adds the line through each rank's moves, which hold in the middles of some equal windows. */
    public void bend(List<LongColumn> moves) {
        int windows = moves.size();
        for (int rank = 0; rank < offsets.length; rank++) {
            for (int knot = 0; knot <= segments; knot++) {
                double position = (double) knot / segments * windows - 0.5;
                int window = Math.max(0, Math.min(windows - 2, (int) position));
                long left = moves.get(window).get(rank);
                long right = moves.get(window + 1).get(rank);
                move(rank, knot, left + Math.round((right - left) * (position - window)));
                // No clock runs at less than half its speed, let alone backwards.
                int at = placeOf(rank, knot);
                knots.set(
                        at,
                        Math.max(
                                knots.get(at),
                                knot == 0
                                        ? Long.MIN_VALUE
                                        : knots.get(placeOf(rank, knot - 1)) - length / segments / 2));
            }
        }
    }

    private int placeOf(int rank, int knot) {
        return knot * offsets.length + rank;
    }

    private void move(int rank, int knot, long by) {
        knots.set(placeOf(rank, knot), knots.get(placeOf(rank, knot)) + by);
    }

    public Clocks describe(long residue) {
        IntToLongFunction first = rank -> segments == 0 ? 0 : knots.get(placeOf(rank, 0));
        return new Clocks(
                false,
                IntStream.range(0, ranks())
                        .mapToLong(rank -> offsets[rank] + first.applyAsLong(rank))
                        .toArray(),
                IntStream.range(0, knots.size())
                        .mapToLong(at -> Math.abs(knots.get(at) - first.applyAsLong(at % ranks())))
                        .max()
                        .orElse(0),
                residue);
    }
}
