package org.commglyph.trace.build;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/**
 * Pairs messages by counting, as MPI does: the k-th send on a channel (communicator, sender, receiver, tag) meets the
 * k-th receive in posting order. No time is compared.
 */
final class Matching {
    private final Records records;
    private final Buckets incoming;
    /** For each place in {@link #incoming}, the next one on the same channel. */
    private final IntColumn next;

    Matching(Records records, Scratch scratch) {
        this.records = records;
        IntUnaryOperator receiver = row -> records.isUnmatchedSend(row) ? records.receiver(row) : -1;
        incoming = Buckets.sort(records.size(), records.ranks(), receiver, scratch);
        next = scratch.ints(incoming.items().size());
    }

    void run(Progress progress) {
        for (int rank = 0; rank < records.ranks(); rank++) {
            progress.at("Matching messages", (double) rank / records.ranks());
            if (incoming.size(rank) > 0) {
                new Inbox(rank).deliver();
            }
        }
    }

    /** The channels that lead to one rank. */
    private final class Inbox {
        private final int from;
        private final int to;
        private final boolean ignoreCommunicators;
        private final PairIds envelopes = new PairIds();
        private final Long2IntOpenHashMap heads = new Long2IntOpenHashMap();
        private boolean sendsNameCommunicators;

        Inbox(int rank) {
            from = records.first(rank);
            to = records.first(rank + 1);
            ignoreCommunicators = IntStream.range(from, to)
                    .anyMatch(row -> records.kind(row) == Program.Kind.RECEIVE && lacksCommunicator(row));
            heads.defaultReturnValue(Records.NONE);
            for (int place = incoming.end(rank) - 1; place >= incoming.start(rank); place--) {
                int send = incoming.item(place);
                sendsNameCommunicators |= !lacksCommunicator(send);
                next.set(place, heads.put(channel(records.rank(send), send), place));
            }
        }

        void deliver() {
            for (int row = from; row < to; row++) {
                Program.Kind kind = records.kind(row);
                if (kind == Program.Kind.RECEIVE) {
                    match(row);
                } else if (kind == Program.Kind.POST && records.partners.get(row) >= 0) {
                    match(records.partners.get(row));
                }
            }
        }

        private void match(int receive) {
            int sender = records.peers.get(receive);
            if (records.partners.get(receive) != Records.NONE || sender == TraceBuilder.ANY) {
                return;
            }
            long channel = channel(sender, receive);
            int place = heads.get(channel);
            if (place != Records.NONE) {
                heads.put(channel, next.get(place));
                records.pair(incoming.item(place), receive);
            } else if (sendsNameCommunicators && lacksCommunicator(receive)) {
                // The peer is a rank of the communicator that was not recorded, so it may be the wrong one.
                records.peers.set(receive, TraceBuilder.ANY);
            }
        }

        private boolean lacksCommunicator(int row) {
            return records.communicator(row) == Definitions.UNKNOWN_COMMUNICATOR;
        }

        private long channel(int sender, int row) {
            return PairIds.pack(
                    sender, envelopes.idOf(ignoreCommunicators ? 0 : records.communicator(row), records.tag(row)));
        }
    }
}
