package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import it.unimi.dsi.fastutil.longs.LongAVLTreeSet;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Shards;
import org.commglyph.trace.Slab;
import org.commglyph.trace.SubtotalLog;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.StoreWriter;

/**
 * What is settled of a trace while its builder is still given events: its closed slabs, and its calls and samples up to
 * the latest stretch. Those are appended to one file, so that a {@link Draft} writes only the open tail.
 */
public final class Growth implements Closeable {
    private final TraceBuilder builder;
    private final Timelines timelines;
    private final Scratch scratch;
    /** Each location's rank. All is written anew if that changes. */
    private final int[] ranks;

    final StoreWriter closed;
    final ClockFit clocks;
    final List<Slab> slabs = new ArrayList<>();

    /** For each call, how many of its location come before it; and how many each location has. */
    private final IntColumn places;

    private final int[] counts;
    private int stretches;
    /** The calls before this one are in closed stretches. */
    private int firstOpenCall;
    /** Those of them that had not ended when they were written. */
    private final IntArrayList lingering = new IntArrayList();

    /** The same for the samples, with the keys of all so far, and the series of which some location has one. */
    private int firstOpenSample;

    private final LongSortedSet sampleKeys = new LongAVLTreeSet();
    private final IntSortedSet located = new IntAVLTreeSet();

    private final BitSet closedRows = new BitSet();
    private int firstOpenRow;

    public Growth(TraceBuilder builder) throws IOException {
        this.builder = builder;
        timelines = builder.timelines;
        ranks = ranksOf(timelines);
        counts = new int[ranks.length];
        closed = new StoreWriter(builder.folder, builder.source);
        scratch = builder.newScratch();
        places = scratch.ints();
        clocks = new ClockFit(builder.habits(), scratch);
    }

    private static int[] ranksOf(Timelines timelines) {
        return IntStream.range(0, timelines.count()).map(timelines::rank).toArray();
    }

    /** False once the builder has other locations or ranks. */
    public boolean holds() {
        return Arrays.equals(ranks, ranksOf(timelines));
    }

    /**
     * Writes the trace so far as the only block, and returns the records of the open tail. They live in {@code room}.
     */
    Records sealInto(Blocks blocks, Scratch room) {
        for (int call = places.size(); call < timelines.calls(); call++) {
            places.add(counts[timelines.location(call)]++);
        }
        Buckets order = builder.locationsByRank(room);
        IntColumn stored = order.places(ranks.length, room);
        IntColumn firsts = room.ints(ranks.length + 1);
        IntStream.range(0, ranks.length).forEach(at -> firsts.set(at + 1, firsts.get(at) + counts[order.item(at)]));
        IntUnaryOperator ids =
                call -> call < 0 ? call : firsts.get(stored.get(timelines.location(call))) + places.get(call);
        Sink block = blocks.store.within(Shards.prefixOf(0));
        boolean closes = timelines.calls() - firstOpenCall + builder.samples().size() - firstOpenSample
                >= builder.leastSlab() / 2;
        Sink stretch = (closes ? closed.within(Shards.prefixOf(0)) : block).within(Shards.stretchOf(stretches));
        writeCalls(block, stretch, closes, stored, ids, room);
        writeSamples(block, stretch, stored, room);
        block.put(Shards.STRETCHES, stretches + 1);
        if (closes) {
            firstOpenCall = timelines.calls();
            firstOpenSample = builder.samples().size();
            stretches++;
        }
        block.column("locations.firstCall", firsts);
        block.ints(
                "locations.unclosed",
                ranks.length,
                location -> ids.applyAsInt(timelines.unclosed(order.item(location))));

        new SubtotalLog(room).table().writeTo(block.within("subtotals."));

        Records tail = builder.records
                .from(firstOpenRow, row -> !closedRows.get(row), room)
                .byRank(builder.range().ranks(), timelines::rank);
        Block.Written calls = new Block.Written(timelines.calls(), ids, located.toIntArray(), List.of());
        blocks.add(Block.complete(builder, calls, tail, blocks), builder);
        return tail;
    }

    private void writeSamples(Sink block, Sink stretch, IntColumn stored, Scratch room) {
        SampleLog samples = builder.samples();
        IntStream.of(samples.writeTo(stretch, firstOpenSample, stored, (location, time) -> true, room))
                .forEach(located::add);
        IntStream.range(firstOpenSample, samples.size())
                .forEach(sample -> sampleKeys.add(samples.keyOf(sample, stored)));
        long[] keys = sampleKeys.toLongArray();
        block.longs(Shards.SAMPLE_KEYS, keys.length, at -> keys[at]);
    }

    /** A call that is open lasts as long as the trace is known. */
    private void writeCalls(
            Sink block, Sink stretch, boolean closes, IntColumn stored, IntUnaryOperator ids, Scratch room) {
        IntSet open = new IntOpenHashSet();
        for (int location = 0; location < ranks.length; location++) {
            IntStream.iterate(timelines.open(location), call -> call != Calls.NONE, timelines::parent)
                    .forEach(open::add);
        }
        IntToLongFunction end =
                call -> open.contains(call) ? builder.portion.time().to() : timelines.end(call);
        int[] late = lingering.toIntArray();
        IntArrays.quickSort(late, (one, other) -> Integer.compare(ids.applyAsInt(one), ids.applyAsInt(other)));
        block.ints("lingering.call", late.length, at -> ids.applyAsInt(late[at]));
        block.longs("lingering.end", late.length, at -> end.applyAsLong(late[at]));

        int first = firstOpenCall;
        int count = timelines.calls() - first;
        Buckets sorted = Buckets.sort(count, ranks.length, at -> stored.get(timelines.location(first + at)), room);
        IntUnaryOperator callAt = at -> first + sorted.item(at);
        IntUnaryOperator up = call ->
                timelines.parent(call) == Calls.NONE ? 0 : places.get(call) - places.get(timelines.parent(call));
        stretch.column("locations.firstCall", sorted.starts());
        stretch.longs("calls.start", count, at -> timelines.start(callAt.applyAsInt(at)));
        stretch.longs("calls.end", count, at -> end.applyAsLong(callAt.applyAsInt(at)));
        stretch.ints("calls.path", count, callAt.andThen(timelines::path));
        stretch.ints("calls.up", count, callAt.andThen(up));
        stretch.ints("calls.chare", count, callAt.andThen(timelines::chare));
        if (closes) {
            open.intStream().filter(call -> call >= first).forEach(lingering::add);
        }
    }

    /**
     * Takes the slabs that the tail has closed.
     *
     * @param firstOpen for each rank, its first row of the tail that is in none of them
     * @param firstCalls by which those slabs count their calls
     */
    void close(List<Slab> more, Records tail, IntUnaryOperator firstOpen, IntColumn firstCalls) {
        more.forEach(slab -> closed.column(Slab.prefixOf(slab.index()) + Shards.FIRST_CALLS, firstCalls));
        slabs.addAll(more);
        for (int rank = 0; rank < tail.ranks() && !more.isEmpty(); rank++) {
            IntStream.range(tail.first(rank), firstOpen.applyAsInt(rank))
                    .map(tail.origins::get)
                    .forEach(closedRows::set);
        }
        firstOpenRow = closedRows.nextClearBit(firstOpenRow);
    }

    @Override
    public void close() throws IOException {
        scratch.close();
        closed.close();
    }
}
