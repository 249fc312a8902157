package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Permutation;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Sink;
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

    /** As a partner, until the records are matched: link 0 of the trace's own. The others follow below it. */
    static final int LINK = -8;

    /** Each row's location while it is read, and its rank once it is sorted. */
    final IntColumn owners;

    final IntColumn kinds;
    /** Below {@link #NONE} for a call that is not loaded. */
    final IntColumn calls;

    final IntColumn paths;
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
    /** What orders each rank's rows instead of their times, and for chares each row's round. Either may be empty. */
    final LongColumn places;

    final IntColumn rounds;
    /** Of some rows that were taken {@link #from} other records, the row there. Else it is empty. */
    final IntColumn origins;

    final Scratch scratch;
    private IntColumn firstOfRank;

    private Records(Function<String, IntColumn> ints, Function<String, LongColumn> longs, Scratch scratch) {
        this.scratch = scratch;
        firstOfRank = ints.apply("first");
        owners = ints.apply("owner");
        kinds = ints.apply("kind");
        calls = ints.apply("call");
        paths = ints.apply("path");
        peers = ints.apply("peer");
        communicators = ints.apply("communicator");
        tags = ints.apply("tag");
        partners = ints.apply("partner");
        completions = ints.apply("completion");
        rounds = ints.apply("round");
        origins = ints.apply("origin");
        times = longs.apply("time");
        bytes = longs.apply("bytes");
        places = longs.apply("place");
    }

    Records(Scratch scratch) {
        this(name -> scratch.ints(), name -> scratch.longs(), scratch);
    }

    /** With room for each rank's rows, which has any content. */
    Records(IntColumn firstOfRank, Scratch scratch) {
        this(scratch);
        this.firstOfRank = firstOfRank;
        Stream.of(owners, kinds, calls, paths, peers, communicators, tags, partners, completions, times, bytes)
                .forEach(column -> column.reserve(count()));
    }

    /** Only to be read. What the sections lack is empty. */
    Records(Sections stored, Scratch scratch) {
        this(
                name -> stored.has(name) ? stored.ints(name) : scratch.ints(),
                name -> stored.has(name) ? stored.longs(name) : scratch.longs(),
                scratch);
    }

    /** Appends a row with no peer, communicator, tag, size or partner. */
    int add(int owner, Kind kind, int call, int path, long time) {
        owners.add(owner);
        calls.add(call);
        paths.add(path);
        times.add(time);
        peers.add(TraceBuilder.ANY);
        communicators.add(Definitions.UNKNOWN_COMMUNICATOR);
        tags.add(TraceBuilder.ANY);
        bytes.add(Messages.UNKNOWN_SIZE);
        partners.add(NONE);
        completions.add(NONE);
        return kinds.add(kind.ordinal());
    }

    /** Gives a row what one of other records has, but for its address and its partner. */
    void copy(int row, Records other, int from) {
        owners.set(row, other.rank(from));
        kinds.set(row, other.kinds.get(from));
        calls.set(row, other.calls.get(from));
        paths.set(row, other.path(from));
        times.set(row, other.times.get(from));
        completions.set(row, other.completions.get(from));
    }

    private Table table() {
        return details()
                .with("owner", owners)
                .with("call", calls)
                .with("completion", completions)
                .with("place", places)
                .with("origin", origins);
    }

    private Table details() {
        return new Table()
                .with("time", times)
                .with("bytes", bytes)
                .with("kind", kinds)
                .with("path", paths)
                .with("peer", peers)
                .with("communicator", communicators)
                .with("tag", tags)
                .with("partner", partners)
                .with("round", rounds);
    }

    /** Of records that are sorted by rank. {@code ids} gives each call's id in the block. */
    void writeTo(Sink block, IntUnaryOperator ids) {
        details().with("first", firstOfRank).writeTo(block);
        Map.of("call", calls, "completion", completions)
                .forEach((name, own) -> block.column(name, size(), (from, into, first, count) -> {
                    own.copy(from, into, first, count);
                    for (int at = first; at < first + count; at++) {
                        int id = ids.applyAsInt((int) into[at]);
                        into[at] = id == NONE && into[at] != NONE ? NONE - 1 - into[at] : id;
                    }
                }));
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

    /** Negative if it has none. */
    int linkOf(int row) {
        return partners.get(row) > LINK ? NONE : LINK - partners.get(row);
    }

    /** Pairs the two ends of each link. */
    void pairLinks() {
        IntSummaryStatistics links = new IntSummaryStatistics();
        for (int row = 0; row < size(); row++) {
            if (linkOf(row) >= 0) {
                links.accept(linkOf(row));
            }
        }
        if (links.getCount() == 0) {
            return;
        }
        // For each link, the row after that of its first end.
        IntColumn firstEnds = scratch.ints(links.getMax() - links.getMin() + 1);
        for (int row = 0; row < size(); row++) {
            if (partners.get(row) <= LINK) {
                int link = linkOf(row) - links.getMin();
                partners.set(row, NONE);
                if (firstEnds.get(link) > 0) {
                    pair(row, firstEnds.get(link) - 1);
                }
                firstEnds.set(link, row + 1);
            }
        }
    }

    int size() {
        return kinds.size();
    }

    int rank(int row) {
        return owners.get(row);
    }

    /** The same for stored records, which have no owners. */
    int rankByRows(int row) {
        return firstOfRank.firstAtLeast(0, firstOfRank.size(), row + 1) - 1;
    }

    boolean isUnmatchedSend(int row) {
        return partners.get(row) == NONE && kind(row).sends();
    }

    /** Those from a row on that pass a test, as their partners do. */
    Records from(int first, IntPredicate isWanted, Scratch room) {
        Records some = new Records(room);
        IntColumn rows = room.ints(size() - first);
        for (int row = first; row < size(); row++) {
            if (isWanted.test(row)) {
                int own = some.add(owners.get(row), kind(row), calls.get(row), path(row), times.get(row));
                some.address(own, peers.get(row), communicator(row), tag(row), bytes(row));
                some.completions.set(own, completions.get(row));
                some.origins.add(row);
                rows.set(row - first, own);
            }
        }
        for (int own = 0; own < some.size(); own++) {
            int partner = partners.get(some.origins.get(own));
            some.partners.set(
                    own,
                    partner < 0
                            ? partner
                            : partner < first || !isWanted.test(partner) ? NONE : rows.get(partner - first));
        }
        return some;
    }

    /**
     * Of records as they were read, rank after rank. A rank's threads share a clock, so their rows are merged by time.
     */
    Records byRank(int ranks, IntUnaryOperator rankOfLocation) {
        Records sorted = new Records(
                        table().with("owner", scratch.ints(size(), row -> rankOfLocation.applyAsInt(owners.get(row)))),
                        scratch)
                .sortedByRank(ranks);
        IntColumn firsts = sorted.firstOfRank;
        LongColumn keys = places.size() > 0 ? sorted.places : sorted.times;
        if (IntStream.range(0, ranks).allMatch(rank -> isAscending(keys, firsts.get(rank), firsts.get(rank + 1)))) {
            return sorted;
        }
        IntColumn moved = scratch.ints(size());
        for (int rank = 0; rank < ranks; rank++) {
            int[] rows = IntStream.range(firsts.get(rank), firsts.get(rank + 1)).toArray();
            IntArrays.mergeSort(rows, (one, other) -> Long.compare(keys.get(one), keys.get(other)));
            for (int index = 0; index < rows.length; index++) {
                moved.set(rows[index], firsts.get(rank) + index);
            }
        }
        return sorted.reordered(new Permutation(firsts, moved)).sortedByRank(ranks);
    }

    /** Each rank's rows keep their order. */
    Records sortedByRank(int ranks) {
        Records sorted = isByRank() ? this : reordered(Permutation.sort(size(), ranks, this::rank, scratch));
        IntColumn firsts = scratch.ints(ranks + 1);
        for (int rank = 1; rank <= ranks; rank++) {
            firsts.set(rank, sorted.firstFrom(firsts.get(rank - 1), rank));
        }
        sorted.firstOfRank = firsts;
        return sorted;
    }

    private boolean isByRank() {
        int row = 1;
        while (row < size() && rank(row - 1) <= rank(row)) {
            row++;
        }
        return row >= size();
    }

    /** The first row from {@code from} on whose rank is at least so high. */
    private int firstFrom(int from, int rank) {
        return Search.around(from, from, size(), row -> rank(row) >= rank);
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
        Table own = table();
        return new Records(
                name -> !own.has(name) || own.ints(name).size() == 0
                        ? scratch.ints()
                        : name.equals("partner")
                                ? order.applyToRows(partners, scratch)
                                : order.apply(own.ints(name), scratch),
                name -> own.longs(name).size() == 0 ? scratch.longs() : order.apply(own.longs(name), scratch),
                scratch);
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
        return paths.get(row);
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
