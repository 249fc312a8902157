package org.commglyph.builder;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Slab;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** Takes each slab's records out of the blocks, matches them, and writes its shard. Any thread may ask for any slab. */
final class Slabs {
    /** One task copies the records of so many ranks. */
    private static final int RANKS = 1 << 12;

    private final List<Blocks.Placed> blocks;
    private final List<Sections> records;
    private final Repair repair;
    private final Cuts cuts;
private final int firstIndex;
    private final Shapes shapes;
    private final Scratch scratch;

    /** {@code pending} has the blocks' records. A slab has at least {@code least} of them. The first has {@code firstIndex} in its trace. */
    Slabs(List<Blocks.Placed> blocks, Sections pending, Repair repair, long least, int firstIndex, Shapes shapes, Scratch scratch) {
this.firstIndex = firstIndex;
        this.blocks = blocks;
        this.repair = repair;
        this.shapes = shapes;
        this.scratch = scratch;
        records = blocks.stream().map(block -> pending.within(block.prefix())).toList();
        int[] ranks = blocks.stream().mapToInt(block -> block.header().endRank() - block.header().firstRank()).toArray();
        boolean haveAll = IntStream.of(ranks).sum() == repair.ranks() && repair.ranks() > 0;
        cuts = new Cuts(haveAll ? records : List.of(), ranks, least);
    }

    /** For each rank of the only block, its first row of the last slab. */
IntUnaryOperator firstOfLast() { return cuts.rowsOf(records.get(0), count() - 1); }

int count() { return cuts.slabs(); }

    /** {@code keeping} may leave out some of the matched records. */
    Slab write(int index, UnaryOperator<Records> keeping, Sink store, Progress progress) {
        try (Scratch room = scratch.temporary()) {
            DamageLog damage = new DamageLog();
            Records matched = keeping.apply(repair.match(recordsOf(index, room), damage, progress.between(0, 0.8)));
            MessageWriter messages = new MessageWriter(matched, damage, new Requests(matched, repair.definitions(), room));
            progress.at("Writing the store", 0.8);
            messages.table().writeTo(store.within(Slab.prefixOf(firstIndex + index)));
            return new Slab(firstIndex + index, shapes.of(matched), messages.count(), messages.totalBytes(), damage.toList(), Synchroniser.agree(repair, matched));
        }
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
        Workers.forEach(blocks.size(), at -> {
            Block.Header block = blocks.get(at).header();
            Records source = new Records(records.get(at), room);
            Workers.inRanges(block.endRank() - block.firstRank(), RANKS, (first, end) -> {
                for (int rank = block.firstRank() + first; rank < block.firstRank() + end; rank++) {
                    copy(source, blocks.get(at), rank, sources, own);
                }
            });
        });
        if (records.get(0).ints("round").size() > 0) {
            own.rounds.addAll(records.get(0).ints("round"), round -> round);
        }
        return own;
    }

    private static void copy(Records from, Blocks.Placed block, int rank, IntColumn sources, Records to) {
        int first = sources.get(rank);
        int shift = to.first(rank) - first;
        int end = to.first(rank + 1) - shift;
        for (int row = first; row < end; row++) {
            int at = row + shift;
            int call = from.calls.get(row);
            int completion = from.completions.get(row);
            int partner = from.partners.get(row);
            if (partner >= first && partner < end) {
                partner += shift;
            } else if (partner >= 0) {
                int peer = block.header().firstRank() + from.rankByRows(partner);
                partner += to.first(peer) - sources.get(peer);
            }
            to.owners.set(at, rank);
            to.kinds.set(at, from.kinds.get(row));
            to.paths.set(at, block.paths()[from.paths.get(row)]);
            to.calls.set(at, call + (call < 0 ? 0 : block.firstCall()));
            to.completions.set(at, completion + (completion < 0 ? 0 : block.firstCall()));
            to.partners.set(at, partner);
            to.peers.set(at, from.peers.get(row));
            to.communicators.set(at, block.communicators()[from.communicators.get(row)]);
            to.tags.set(at, from.tags.get(row));
            to.bytes.set(at, from.bytes.get(row));
            to.times.set(at, from.times.get(row));
        }
    }
}
