package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Permutation;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.store.Table;

/** The communication records as read, one a row. Once {@link #sortedByRank} they are a {@link Program}. */
final class Records implements Program {
    static final int NONE = -1;
    /** As a partner: the other end exists, but the tracer left no record of it. Also marks a cancelled post. */
    static final int SILENT = -2;

    /** As a send's partner, until the records are matched: it was cancelled. */
    static final int CANCELLED = -4;
    /** As a receive's peer: the whole record was inferred. */
    static final int INFERRED = -2;

    /** As a paired receive's peer, until the records are matched: its sender was inferred. */
    static final int GUESSED = -3;

    /** As a send's partner, until the records are matched: its receiver is not known for sure. */
    static final int DOUBTED = -3;

    final IntColumn locations;
    final IntColumn kinds;
    final IntColumn calls;
    final IntColumn peers;
    final IntColumn communicators;
    /** For a collective on an inter-communicator, the rank's side: 0 or 1. */
    final IntColumn tags;

    /** The other end of a send or receive; for a post, the receive that completes it. */
    final IntColumn partners;

    /** The call in which the trace says that a non-blocking send or collective completed; else {@link #NONE}. */
    final IntColumn completions;

    final LongColumn times;
    final LongColumn bytes;
    /** For chares, what orders each rank's rows instead of their times, and each row's round. Else both are empty. */
    final LongColumn places;

    final IntColumn rounds;

    private final Timelines timelines;
    private final Scratch scratch;
    private IntColumn firstOfRank;

    Records(Timelines timelines, Scratch scratch) {
        this.timelines = timelines;
        this.scratch = scratch;
        locations = scratch.ints();
        kinds = scratch.ints();
        calls = scratch.ints();
        peers = scratch.ints();
        communicators = scratch.ints();
        tags = scratch.ints();
        partners = scratch.ints();
        completions = scratch.ints();
        times = scratch.longs();
        bytes = scratch.longs();
        places = scratch.longs();
        rounds = scratch.ints();
        firstOfRank = scratch.ints(1);
    }

    private Records(Records other, Permutation order) {
        timelines = other.timelines;
        scratch = other.scratch;
        locations = order.apply(other.locations, scratch);
        kinds = order.apply(other.kinds, scratch);
        calls = order.apply(other.calls, scratch);
        completions = order.apply(other.completions, scratch);
        peers = order.apply(other.peers, scratch);
        communicators = order.apply(other.communicators, scratch);
        tags = order.apply(other.tags, scratch);
        times = order.apply(other.times, scratch);
        bytes = order.apply(other.bytes, scratch);
        rounds = other.rounds.size() == 0 ? other.rounds : order.apply(other.rounds, scratch);
        partners = order.applyToRows(other.partners, scratch);
        places = other.places.size() == 0 ? other.places : order.apply(other.places, scratch);
        firstOfRank = scratch.ints(1);
    }

    /** Appends a row with no peer, communicator, tag, size or partner. */
    int add(int location, Kind kind, int call, long time) {
        locations.add(location);
        calls.add(call);
        times.add(time);
        peers.add(TraceBuilder.ANY);
        communicators.add(Definitions.UNKNOWN_COMMUNICATOR);
        tags.add(TraceBuilder.ANY);
        bytes.add(Messages.UNKNOWN_SIZE);
        partners.add(NONE);
        completions.add(NONE);
        return kinds.add(kind.ordinal());
    }

    Table table() {
        return new Table()
                .with("time", times)
                .with("bytes", bytes)
                .with("location", locations)
                .with("kind", kinds)
                .with("call", calls)
                .with("completion", completions)
                .with("peer", peers)
                .with("communicator", communicators)
                .with("tag", tags)
                .with("partner", partners);
    }

    /** The tasks that append another's {@link #table}, whose locations and calls count from the given ones. */
    List<Runnable> appending(Table other, int firstLocation, int firstCall, int[] communicatorIds) {
        int firstRow = size();
        return List.of(
                () -> times.addAll(other.longs("time")),
                () -> bytes.addAll(other.longs("bytes")),
                () -> locations.addAll(other.ints("location"), location -> firstLocation + location),
                () -> kinds.addAll(other.ints("kind"), kind -> kind),
                () -> calls.addAll(other.ints("call"), call -> call < 0 ? call : firstCall + call),
                () -> completions.addAll(other.ints("completion"), call -> call < 0 ? call : firstCall + call),
                () -> peers.addAll(other.ints("peer"), peer -> peer),
                () -> communicators.addAll(other.ints("communicator"), id -> communicatorIds[id]),
                () -> tags.addAll(other.ints("tag"), tag -> tag),
                () -> partners.addAll(other.ints("partner"), row -> row < 0 ? row : firstRow + row));
    }

    void address(int row, int peer, int communicator, int tag, long size) {
        peers.set(row, peer);
        communicators.set(row, communicator);
        tags.set(row, tag);
        bytes.set(row, size);
    }

    void pair(int one, int other) {
        partners.set(one, other);
        partners.set(other, one);
    }

    int size() {
        return kinds.size();
    }

    int rank(int row) {
        return timelines.rank(locations.get(row));
    }

    boolean isUnmatchedSend(int row) {
        return partners.get(row) == NONE && kind(row).sends();
    }

    /** The rows rank after rank. A rank's threads share a clock, so their rows are merged by time. */
    Records sortedByRank(int ranks) {
        Records sorted = isByRank() ? this : reordered(Permutation.sort(size(), ranks, this::rank, scratch));
        IntColumn firsts = scratch.ints(ranks + 1);
        for (int rank = 1; rank <= ranks; rank++) {
            firsts.set(rank, sorted.firstFrom(firsts.get(rank - 1), rank));
        }
        LongColumn keys = places.size() > 0 ? sorted.places : sorted.times;
        if (IntStream.range(0, ranks).anyMatch(rank -> !isAscending(keys, firsts.get(rank), firsts.get(rank + 1)))) {
            IntColumn moved = scratch.ints(size());
            for (int rank = 0; rank < ranks; rank++) {
                int[] rows =
                        IntStream.range(firsts.get(rank), firsts.get(rank + 1)).toArray();
                IntArrays.mergeSort(rows, (one, other) -> Long.compare(keys.get(one), keys.get(other)));
                for (int index = 0; index < rows.length; index++) {
                    moved.set(rows[index], firsts.get(rank) + index);
                }
            }
            sorted = sorted.reordered(new Permutation(firsts, moved));
        }
        sorted.firstOfRank = firsts;
        return sorted;
    }

    private boolean isByRank() {
        int row = 1;
        while (row < size() && (locations.get(row - 1) == locations.get(row) || rank(row - 1) <= rank(row))) {
            row++;
        }
        return row >= size();
    }

    /** The first row from {@code from} on whose rank is at least so high. */
    private int firstFrom(int from, int rank) {
        long reach = 16;
        while (from + reach < size() && rank((int) (from + reach)) < rank) {
            reach *= 4;
        }
        return Search.first(from, (int) Math.min(size(), from + reach), row -> rank(row) >= rank);
    }

    private static boolean isAscending(LongColumn keys, int from, int to) {
        int row = from + 1;
        while (row < to && keys.get(row - 1) <= keys.get(row)) {
            row++;
        }
        return row >= to;
    }

    /** Of records that are sorted by rank, with the same rows. */
    Records copy() {
        return reordered(Permutation.sort(size(), 1, row -> 0, scratch)).sortedByRank(ranks());
    }

    Records reordered(Permutation order) {
        return new Records(this, order);
    }

    @Override
    public int ranks() {
        return firstOfRank.size() - 1;
    }

    @Override
    public int first(int rank) {
        return firstOfRank.get(rank);
    }

    @Override
    public Kind kind(int row) {
        return Kind.of(kinds.get(row));
    }

    @Override
    public int path(int row) {
        return timelines.path(calls.get(row));
    }

    @Override
    public int receiver(int send) {
        return peers.get(send);
    }

    @Override
    public int tag(int row) {
        return tags.get(row);
    }

    @Override
    public long bytes(int row) {
        return bytes.get(row);
    }

    @Override
    public int communicator(int row) {
        return communicators.get(row);
    }
}
