package org.commglyph.builder;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Slab;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.Column;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** Takes each slab's records out of the blocks, matches them, and writes its shard. Any thread may ask for any slab. */
final class Slabs {
    /** One task copies the records of so many ranks. */
    private static final int RANKS = 1 << 12;
    /** And so many records at a time. */
    private static final int AT_ONCE = 1 << 9;

    private final List<Blocks.Placed> blocks;
    private final List<Sections> records;
    private final Repair repair;
    private final Cuts cuts;
    private final int firstIndex;
    private final Shapes shapes;
    private final Scratch scratch;
    private volatile long sendsOfLast;

    /**
     * {@code pending} has the blocks' records. A slab has at least {@code least} of them. The first has {@code
     * firstIndex} in its trace.
     */
    Slabs(
            List<Blocks.Placed> blocks,
            Sections pending,
            Repair repair,
            long least,
            int firstIndex,
            Shapes shapes,
            Scratch scratch) {
        this.firstIndex = firstIndex;
        this.blocks = blocks;
        this.repair = repair;
        this.shapes = shapes;
        this.scratch = scratch;
        records = blocks.stream().map(block -> pending.within(block.prefix())).toList();
        int[] ranks = blocks.stream()
                .mapToInt(block -> block.header().endRank() - block.header().firstRank())
                .toArray();
        // Only the whole run shows what a rank has missed while its recording was off.
        boolean haveAll = IntStream.of(ranks).sum() == repair.ranks()
                && repair.ranks() > 0
                && repair.blackouts().isEmpty();
        cuts = new Cuts(haveAll ? records : List.of(), ranks, least);
    }

    /** For each rank of the only block, its first row of the last slab. */
    IntUnaryOperator firstOfLast() {
        return cuts.rowsOf(records.get(0), count() - 1);
    }

    int count() {
        return cuts.slabs();
    }

    /** {@code keeping} may leave out some of the matched records. */
    Slab write(int index, UnaryOperator<Records> keeping, Sink store, Progress progress) {
        try (Scratch room = scratch.temporary()) {
            DamageLog damage = new DamageLog();
            Records linked = linked(recordsOf(index, room), damage);
            if (repair.isGrowing() && index == count() - 1) {
                sendsOfLast = IntStream.range(0, linked.size())
                        .filter(row -> linked.kind(row).sends())
                        .count();
            }
            Records matched = keeping.apply(repair.match(linked, damage, progress.between(0, 0.8)));
            // A run of few slabs still has work for several cores.
            Workers.Both<Written, Long> found = Workers.both(
                    progress.between(0.8, 1),
                    own -> write(
                            new MessageWriter(matched, damage, repair),
                            store.within(Slab.prefixOf(firstIndex + index)),
                            room,
                            own),
                    any -> shapes.of(matched));
            Written written = found.first();
            return new Slab(
                    firstIndex + index,
                    found.second(),
                    written.messages.count(),
                    written.messages.totalBytes(),
                    damage.toList(),
                    written.clocksAgree);
        }
    }

    private record Written(MessageWriter messages, boolean clocksAgree) {}

    private Written write(MessageWriter messages, Sink shard, Scratch room, Progress progress) {
        progress.at("Writing the store", 0);
        messages.table().writeTo(shard);
        return new Written(
                messages,
                repair.habits().contains(Habit.UNTIMED)
                        || new Synchroniser(repair.habits(), List.of(messages.table()), new Kept(room), Progress.NONE)
                                .agree());
    }

    private Records linked(Records own, DamageLog damage) {
        IntBinaryOperator chares = (rank, id) -> blocks.get(Search.first(
                        0, blocks.size(), at -> blocks.get(at).header().endRank() > rank))
                .chares()[id];
        Records linked = repair.delivery()
                .map(rule -> new Mentions(own, chares, damage).deliverBy(rule))
                .orElse(own);
        linked.pairLinks();
        return linked;
    }

    /** Of a growing trace, once that has been written; also those that were left out. */
    long sendsOfLast() {
        return sendsOfLast;
    }

    private Records recordsOf(int slab, Scratch room) {
        // Where each rank's rows begin: in its block, and in the slab.
        IntColumn sources = room.ints(repair.ranks());
        IntColumn firsts = room.ints(repair.ranks() + 1);
        long rows = 0;
        for (int at = 0; at < blocks.size(); at++) {
            Block.Header block = blocks.get(at).header();
            IntUnaryOperator from = cuts.rowsOf(records.get(at), slab);
            IntUnaryOperator to = cuts.rowsOf(records.get(at), slab + 1);
            for (int rank = block.firstRank(); rank < block.endRank(); rank++) {
                sources.set(rank, from.applyAsInt(rank - block.firstRank()));
                rows += to.applyAsInt(rank - block.firstRank()) - sources.get(rank);
                firsts.set(rank + 1, Capacity.of(rows, 1, "record"));
            }
        }
        for (int rank = 0; rank < repair.ranks(); rank++) {
            firsts.raise(rank + 1, firsts.get(rank));
        }
        Records own = new Records(firsts, room);
        own.rounds.reserve(
                records.stream().anyMatch(block -> block.ints("round").size() > 0) ? own.size() : 0);
        Workers.forEach(blocks.size(), at -> {
            Block.Header block = blocks.get(at).header();
            Records source = new Records(records.get(at), room);
            Workers.inRanges(block.endRank() - block.firstRank(), RANKS, (first, end) -> {
                long[] values = new long[AT_ONCE];
                for (int rank = block.firstRank() + first; rank < block.firstRank() + end; rank++) {
                    for (int done = 0, count = own.first(rank + 1) - own.first(rank); done < count; done += AT_ONCE) {
                        copy(
                                source,
                                blocks.get(at),
                                rank,
                                sources.get(rank) + done,
                                Math.min(AT_ONCE, count - done),
                                sources,
                                own,
                                values);
                    }
                }
            });
        });
        return own;
    }

    /** Some of one rank's rows, column by column. {@code values} has room for them. */
    private static void copy(
            Records from,
            Blocks.Placed block,
            int rank,
            int first,
            int count,
            IntColumn sources,
            Records to,
            long[] values) {
        int shift = to.first(rank) - sources.get(rank);
        int at = first + shift;
        Arrays.fill(values, 0, count, rank);
        to.owners.paste(at, values, count);
        from.partners.copy(first, values, 0, count);
        for (int row = 0, own = sources.get(rank), end = to.first(rank + 1) - shift; row < count; row++) {
            if (values[row] >= own && values[row] < end) {
                values[row] += shift;
            } else if (values[row] >= 0) {
                int peer = block.header().firstRank() + from.rankByRows((int) values[row]);
                values[row] += to.first(peer) - sources.get(peer);
            }
        }
        to.partners.paste(at, values, count);
        Rows rows = new Rows(first, at, count, values);
        rows.copy(from.kinds, to.kinds);
        rows.copy(from.peers, to.peers);
        rows.copy(from.tags, to.tags);
        rows.copy(from.bytes, to.bytes);
        rows.copy(from.times, to.times);
        if (to.rounds.size() > 0) {
            rows.copy(from.rounds, to.rounds);
        }
        rows.rename(from.paths, to.paths, block.paths());
        rows.rename(from.communicators, to.communicators, block.communicators());
        rows.shift(from.calls, to.calls, block.firstCall());
        rows.shift(from.completions, to.completions, block.firstCall());
    }

    /** So many that begin at one place in a block, and at another in the slab. */
    private record Rows(int inBlock, int inSlab, int count, long[] values) {
        void copy(Column from, Column to) {
            from.copy(inBlock, values, 0, count);
            to.paste(inSlab, values, count);
        }

        void rename(Column from, Column to, int[] ids) {
            from.copy(inBlock, values, 0, count);
            for (int row = 0; row < count; row++) {
                values[row] = ids[(int) values[row]];
            }
            to.paste(inSlab, values, count);
        }

        void shift(Column from, Column to, int by) {
            from.copy(inBlock, values, 0, count);
            for (int row = 0; row < count; row++) {
                values[row] += values[row] < 0 ? 0 : by;
            }
            to.paste(inSlab, values, count);
        }
    }
}
