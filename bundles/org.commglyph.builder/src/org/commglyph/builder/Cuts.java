package org.commglyph.builder;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Sections;

/**
 * Chooses where a trace is cut into slabs, among the {@link Marks}' candidates that no message crosses. The choice of a
 * cut depends on nothing but what comes before it and half a slab after it, so it stays as the trace grows.
 */
final class Cuts {
    /** Names rest on how a call's rounds repeat, so a slab has so many records of each rank, within these bounds. */
    private static final int OF_EACH_RANK = 64;

    private static final int FEWEST = 1 << 18;
    private static final int AMPLE = 1 << 22;
    /** What a rank does after a candidate is looked for among so many records. */
    private static final int REACH = 64;

    private final long least;
    /** Those of the cuts. */
    private final LongArrayList positions = new LongArrayList();

    /** The first rank's sends and collectives that follow the slab's candidates, and when each did so first. */
    private Long2IntOpenHashMap followers = new Long2IntOpenHashMap();
    /** The earliest of those times, among the followers since the slab was half as large as it must be. */
    private int oldest = Integer.MAX_VALUE;

    private long rowsBefore;
    private int confirmed;

    /** {@code ranks} gives how many each block has. A slab has at least {@code least} records. */
    Cuts(List<Sections> blocks, int[] ranks, long least) {

        this.least = least;
        if (blocks.isEmpty()) {
            return;
        }
        List<Candidates> all = IntStream.range(0, blocks.size())
                .mapToObj(at -> new Candidates(blocks.get(at), ranks[at]))
                .toList();
        Candidates first = all.get(0);
        IntColumn rows = blocks.get(0).ints("marks.row");
        IntToLongFunction follower = followers(blocks.get(0));
        followers.put(first.positions.size() == 0 ? 0 : follower.applyAsLong(0), -1);
        for (int candidate = 0; candidate < first.positions.size(); candidate++) {
            long position = first.positions.get(candidate);
            long signature = first.signatures.get(candidate);
            long balance = 0;
            long counted = 0;
            long before = 0;
            int joined = 0;
            for (; joined < all.size() && all.get(joined).reach(position, signature); joined++) {
                balance += all.get(joined).balances.get(all.get(joined).next);
                counted += all.get(joined).counts.get(all.get(joined).next);
                before += all.get(joined).rows.get(all.get(joined).next);
            }
            if (joined == all.size() && (balance == 0 || counted == 0)) {
                consider(position, before, follower.applyAsLong(rows.get(candidate)), candidate);
            }
        }
        positions.size(confirmed);
    }

    static long usualSize(int ranks) {
        return Math.max(FEWEST, Math.min(AMPLE, (long) OF_EACH_RANK * ranks));
    }

    /** One block's, and the place of the first that has not been passed. */
    private static final class Candidates {
        final LongColumn positions;
        final LongColumn signatures;
        final LongColumn balances;
        final LongColumn counts;
        final LongColumn rows;
        final IntColumn reached;
        final int ranks;
        int next;

        Candidates(Sections block, int ranks) {
            this.ranks = ranks;
            positions = block.longs("candidates.position");
            signatures = block.longs("candidates.signature");
            balances = block.longs("candidates.balance");
            counts = block.longs("candidates.count");
            rows = block.longs("candidates.rows");
            reached = block.ints("candidates.reached");
        }

        boolean reach(long position, long signature) {
            next = positions.firstAtLeast(next, positions.size(), position);
            return next < positions.size()
                    && positions.get(next) == position
                    && signatures.get(next) == signature
                    && reached.get(next) == ranks;
        }
    }

    /** For a row of the first rank, the path and the peer of its next send or collective. */
    private static IntToLongFunction followers(Sections block) {
        IntColumn kinds = block.ints("kind");
        IntColumn paths = block.ints("path");
        IntColumn peers = block.ints("peer");
        int end = block.ints("first").get(1);
        return from -> {
            int row = Math.min(from, end - 1);
            while (row + 1 < Math.min(end, from + REACH)
                    && kinds.get(row) != Program.Kind.COLLECTIVE.ordinal()
                    && !Program.Kind.of(kinds.get(row)).sends()) {
                row++;
            }
            return PairIds.pack(paths.get(row), peers.get(row));
        };
    }

    /**
     * A slab ends where a loop begins anew, and not amid the rounds of a butterfly or an all-to-all. That also makes a
     * loop's slabs equal. The last has at least half the size.
     */
    private void consider(long position, long before, long follower, int candidate) {
        long rows = before - rowsBefore;
        confirmed = 2 * rows >= least ? positions.size() : confirmed;
        int first = followers.computeIfAbsent(follower, any -> candidate);
        boolean recurs = first < candidate;
        if (rows >= least
                && (recurs && first <= oldest || rows >= 2 * least && (recurs || Position.isCollective(position)))) {
            positions.add(position);
            rowsBefore = before;
            followers = new Long2IntOpenHashMap();
            followers.put(follower, candidate);
            oldest = Integer.MAX_VALUE;
        } else if (2 * rows >= least) {
            oldest = Math.min(oldest, first);
        }
    }

    int slabs() {
        return positions.size() + 1;
    }

    /** For each rank of a block, its first row of a slab; for one more slab, the end of its rows. */
    IntUnaryOperator rowsOf(Sections block, int slab) {
        IntColumn firsts = block.ints("first");
        if (slab == 0 || slab == slabs()) {
            return rank -> firsts.get(slab == 0 ? rank : rank + 1);
        }
        IntColumn firstMarks = block.ints("marks.first");
        LongColumn marks = block.longs("marks.position");
        IntColumn rows = block.ints("marks.row");
        return rank -> rows.get(
                marks.firstAtLeast(firstMarks.get(rank), firstMarks.get(rank + 1), positions.getLong(slab - 1)));
    }
}
