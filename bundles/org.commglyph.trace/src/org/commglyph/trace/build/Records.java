package org.commglyph.trace.build;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.stream.IntStream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;

/** The communication records as read, one a row. Once {@link #sortedByRank} they are a {@link Program}. */
final class Records implements Program {
    static final int NONE = -1;
    /** As a partner: the other end exists, but the tracer left no record of it. Also marks a cancelled post. */
    static final int SILENT = -2;
    /** As a receive's peer: the whole record was inferred. */
    static final int INFERRED = -2;

    final IntColumn locations;
    final IntColumn kinds;
    final IntColumn calls;
    final IntColumn peers;
    final IntColumn communicators;
    final IntColumn tags;
    /** The other end of a send or receive; for a post, the receive that completes it. */
    final IntColumn partners;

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
        times = scratch.longs();
        bytes = scratch.longs();
        places = scratch.longs();
        rounds = scratch.ints();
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
        return kinds.add(kind.ordinal());
    }

    void address(int row, int peer, int communicator, int tag, long size) {
        peers.set(row, peer);
        communicators.set(row, communicator);
        tags.set(row, tag);
        bytes.set(row, size);
    }

    void pair(int send, int receive) {
        partners.set(send, receive);
        partners.set(receive, send);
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
        Buckets byRank = Buckets.sort(size(), ranks, this::rank, scratch);
        IntColumn order = byRank.items();
        for (int rank = 0; rank < ranks; rank++) {
            mergeThreads(order, byRank.start(rank), byRank.end(rank));
        }
        Records sorted = IntStream.range(0, size()).allMatch(row -> order.get(row) == row) ? this : reordered(byRank);
        sorted.firstOfRank = byRank.starts();
        return sorted;
    }

    private void mergeThreads(IntColumn order, int from, int to) {
        LongColumn keys = places.size() == size() ? places : times;
        if (IntStream.range(from + 1, to).anyMatch(at -> keys.get(order.get(at)) < keys.get(order.get(at - 1)))) {
            int[] rows = IntStream.range(from, to).map(order::get).toArray();
            IntArrays.mergeSort(rows, (one, other) -> Long.compare(keys.get(one), keys.get(other)));
            for (int at = from; at < to; at++) {
                order.set(at, rows[at - from]);
            }
        }
    }

    /** A copy with the rows in the buckets' order. */
    Records reordered(Buckets order) {
        IntColumn moved = order.places(size(), scratch);
        Records copy = new Records(timelines, scratch);
        for (int place = 0; place < order.items().size(); place++) {
            int row = order.item(place);
            copy.add(locations.get(row), kind(row), calls.get(row), times.get(row));
            copy.address(place, peers.get(row), communicators.get(row), tags.get(row), bytes.get(row));
            if (rounds.size() > 0) {
                copy.rounds.add(rounds.get(row));
            }
            int partner = partners.get(row);
            copy.partners.set(place, partner < 0 ? partner : moved.get(partner));
        }
        return copy;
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
