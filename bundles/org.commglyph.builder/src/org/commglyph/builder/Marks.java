package org.commglyph.builder;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.stream.IntStream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.MpiCall;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sink;

/**
 * Finds where a block's ranks could be cut. A mark is the end of a collective or of a wait, where the rank has no
 * request open. A candidate is a mark where all ranks have one {@link Position}. A rank's balance is the sum of
 * a hash over its sends, less the same over its receives, so no message crosses a candidate at which the balances of
 * all ranks sum to zero. Where receives do not name their sends, a second balance by the receivers alone decides, but
 * only at a collective that no rank leaves before all have come: no receive before that can have a send after it.
 */
final class Marks {

    /** It keeps a balance from summing to zero. */
    private static final long SPOILT = 0x5DEECE66DL;

    private final Records records;
    private final Definitions definitions;
    private final TraceBuilder.Range range;
    private final boolean isGrowing;
    private final long[] keysOfPaths;

    /** The candidates are the first rank's marks. Each has sums over the ranks that reach it, and their number. */
    private final LongColumn positions;

    private final LongColumn signatures;
    private final LongColumn balances;
    private final LongColumn counts;
    private final LongColumn rowsBefore;
    private final IntColumn reached;

    /** Rank after rank, the candidates that it reaches and its first row after each. */
    private final IntColumn firstOfRank;

    private final LongColumn reachedPositions;
    private final IntColumn reachedRows;
    /** The first candidate that the rank has not passed. */
    private int next;

    private Marks(Records records, TraceBuilder builder) {
        this.records = records;
        range = builder.range();
        definitions = builder.definitions();
        isGrowing = builder.isGrowing;
        keysOfPaths = definitions.keysOfPaths();
        Scratch scratch = records.scratch;
        positions = scratch.longs();
        signatures = scratch.longs();
        balances = scratch.longs();
        counts = scratch.longs();
        rowsBefore = scratch.longs();
        reached = scratch.ints();
        firstOfRank = scratch.ints();
        reachedPositions = scratch.longs();
        reachedRows = scratch.ints();
    }

    static void write(Records records, TraceBuilder builder, Sink block) {
        Marks marks = new Marks(records, builder);
        for (int rank = 0; rank < records.ranks(); rank++) {
            marks.firstOfRank.add(marks.reachedRows.size());
            marks.follow(rank);
        }
        marks.firstOfRank.add(marks.reachedRows.size());
        block.column("marks.first", marks.firstOfRank);
        block.column("marks.position", marks.reachedPositions);
        block.column("marks.row", marks.reachedRows);
        block.column("candidates.position", marks.positions);
        block.column("candidates.signature", marks.signatures);
        block.column("candidates.balance", marks.balances);
        block.column("candidates.count", marks.counts);
        block.column("candidates.rows", marks.rowsBefore);
        block.column("candidates.reached", marks.reached);
    }

    private void follow(int rank) {
        OpenRequests requests = new OpenRequests(records, definitions);
        long balance = 0;
        long counted = 0;
        long own = hashOf(range.firstRank() + rank);
        boolean infersPosts = !isGrowing
                && IntStream.range(records.first(rank), records.first(rank + 1))
                        .noneMatch(row -> records.kind(row) == Program.Kind.RECEIVE
                                && definitions.roleOf(records.path(row)).waits());
        Position position = new Position();
        boolean hasBegun = false;

        next = 0;
        for (int row = records.first(rank), end = records.first(rank + 1); row < end; row++) {
            Program.Kind kind = records.kind(row);
            requests.pass(row, kind);
            hasBegun |= kind == Program.Kind.POST || kind == Program.Kind.ISEND;
            if (kind.hasMessage()) {
                long message = balanceOf(row, kind.sends(), range.firstRank() + rank);
                balance += message;
                counted += message == 0 ? 0 : kind.sends() ? hashOf(records.peers.get(row)) : -own;
            } else if (kind == Program.Kind.COLLECTIVE || kind == Program.Kind.WAIT) {
                int size = kind == Program.Kind.WAIT
                        ? -1
                        : definitions.communicator(records.communicator(row)).size();
                Position.Level level = size == 0 || size == range.ranks()
                        ? Position.Level.ALL_RANKS
                        : size > 0 || endsAll(row) ? Position.Level.CALL : Position.Level.BURST;
                if (level == Position.Level.BURST && !(hasBegun && requests.areNone(row))) {
                    continue;
                }
                hasBegun &= kind != Program.Kind.WAIT;
                if (size == range.ranks()) {
                    position.meet();
                } else if (kind == Program.Kind.WAIT && level == Position.Level.CALL) {
                    position.endAt(keysOfPaths[records.path(row)]);
                }
                if (!position.pass(
                        level,
                        definitions
                                .function(definitions.functionOf(records.path(row)))
                                .name())) {
                    return;
                }
                boolean holdsAll = size == range.ranks() && holdsAll(row);
                if ((level == Position.Level.ALL_RANKS || kind == Program.Kind.WAIT) && requests.areNone(row)) {
                    reach(rank, row + 1, position, balance, holdsAll ? counted : SPOILT);
                } else if (holdsAll && infersPosts && requests.areAwaited(row, end)) {
                    reach(rank, row + 1, position, SPOILT, counted - own * requests.posts());
                }
            }
        }
    }

    private static long hashOf(int receiver) {
        return HashCommon.murmurHash3(receiver + SPOILT);
    }

    private boolean holdsAll(int collective) {
        MpiCall call = definitions.inMpi(records.path(collective));
        return call.needsAll()
                && !call.begins()
                && (call.flow() == MpiCall.Flow.BARRIER || records.bytes(collective) != 0);
    }

    private boolean endsAll(int wait) {
        Role role = definitions.roleOf(records.path(wait));
        return role == Role.WAIT_ALL || role == Role.SENDRECV;
    }

    /** An end that only inference can match cancels with nothing. */
    private long balanceOf(int row, boolean sends, int rank) {
        int partner = records.partners.get(row);
        int peer = records.peers.get(row);
        // While a trace grows, such a send may yet be paired.
        boolean isStray = sends && peer < 0 && partner == Records.NONE && !isGrowing;
        long message;
        if (partner >= 0) {
            message = ~PairIds.pack(range.firstRank(), sends ? row : partner);
        } else if (partner <= Records.LINK) {
            message = partner;
        } else if (partner == Records.CANCELLED || partner == Records.SILENT || isStray) {
            return 0;
        } else {
            long envelope = HashCommon.murmurHash3(
                    PairIds.pack((int) definitions.keyOfCommunicator(records.communicator(row)), records.tag(row)));
            message = envelope
                    + (sends ? PairIds.pack(rank, peer) : PairIds.pack(peer, rank))
                    + (partner == Records.DOUBTED ? 1L << 62 : 0);
        }
        return sends ? HashCommon.murmurHash3(message) : -HashCommon.murmurHash3(message);
    }

    private void reach(int rank, int row, Position at, long balance, long counted) {
        long position = at.counts();
        long signature = at.signature();
        if (rank == 0) {
            positions.add(position);
            signatures.add(signature);
            balances.add(0);
            counts.add(0);
            rowsBefore.add(0);
            reached.add(0);
        }
        next = positions.firstAtLeast(next, positions.size(), position);
        if (next < positions.size() && positions.get(next) == position && signatures.get(next) == signature) {
            balances.set(next, balances.get(next) + balance);
            counts.set(next, counts.get(next) + counted);
            rowsBefore.set(next, rowsBefore.get(next) + row - records.first(rank));
            reached.increase(next, 1);
            reachedPositions.add(position);
            reachedRows.add(row);
        }
    }
}
