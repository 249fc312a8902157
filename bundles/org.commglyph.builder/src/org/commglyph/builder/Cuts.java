package org.commglyph.builder;

import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Sections;

/** Where a trace is cut into slabs: at some of the {@link Marks}' candidates, or for chares before some rounds. */
final class Cuts {
    /** What a rank does after a candidate is looked for among so many records. */
    private static final int REACH = 64;

    /** The marks' positions, or the rounds. */
    private final long[] positions;

    final boolean isByRounds;

    private Cuts(long[] positions, boolean isByRounds) {
        this.isByRounds = isByRounds;
        this.positions = positions;
    }

    /** Each rank has its records of the earlier rounds first. */
    static Cuts before(long[] rounds) {
        return new Cuts(rounds, true);
    }

    /** {@code ranks} gives how many each block has. A slab has at least {@code least} records. */
    static Cuts atMarks(List<Sections> blocks, int[] ranks, long least) {
        if (blocks.isEmpty()) {
            return new Cuts(new long[0], false);
        }
        List<Candidates> all = IntStream.range(0, blocks.size())
                .mapToObj(at -> new Candidates(blocks.get(at), ranks[at]))
                .toList();
        Candidates first = all.get(0);
        IntColumn rows = blocks.get(0).ints("marks.row");
        IntToLongFunction follower = followers(blocks.get(0));
        CutChooser chooser = new CutChooser(least);
        chooser.consider(0, 0, first.positions.size() == 0 ? 0 : follower.applyAsLong(0), false);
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
                chooser.consider(
                        position, before, follower.applyAsLong(rows.get(candidate)), Marks.isCollective(position));
            }
        }
        return new Cuts(chooser.chosen(), false);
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

    int slabs() {
        return positions.length + 1;
    }

    /** Of a slab of chares. */
    int firstRoundOf(int slab) {
        return slab == 0 ? 0 : (int) positions[slab - 1];
    }

    /** For each rank of a block, its first row of a slab; for one more slab, the end of its rows. */
    IntUnaryOperator rowsOf(Sections block, int slab) {
        IntColumn firsts = block.ints("first");
        if (slab == 0 || slab == slabs()) {
            return rank -> firsts.get(slab == 0 ? rank : rank + 1);
        }
        IntColumn rounds = block.ints("round");
        if (isByRounds) {
            return rank -> rounds.firstAtLeast(firsts.get(rank), firsts.get(rank + 1), firstRoundOf(slab));
        }
        IntColumn firstMarks = block.ints("marks.first");
        LongColumn marks = block.longs("marks.position");
        IntColumn rows = block.ints("marks.row");
        return rank ->
                rows.get(marks.firstAtLeast(firstMarks.get(rank), firstMarks.get(rank + 1), positions[slab - 1]));
    }
}
