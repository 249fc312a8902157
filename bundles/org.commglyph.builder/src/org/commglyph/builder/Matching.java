package org.commglyph.builder;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Workers;

/**
 * Pairs messages by counting, as MPI does: the k-th send on a channel (communicator, sender, receiver, tag) meets the
 * k-th receive in posting order. Times are compared only where the trace lacks what counting needs.
 */
final class Matching {
    /** How many sends of a channel are looked at for one that fits into a receive. */
    static final int LOOK_AHEAD = 16;
    /** One task matches the messages to so many ranks. */
    private static final int RANKS = 1 << 12;

    private final Records records;
    private final Definitions definitions;
    private final Blackouts blackouts;
    private final boolean isSimulated;
    private final Buckets incoming;

    /** For each place in {@link #incoming}, the next one on the same channel. */
    private final IntColumn next;

    Matching(Records records, Repair repair) {
        this.records = records;
        definitions = repair.definitions();
        blackouts = repair.blackouts();
        isSimulated = repair.habits().contains(Habit.SIMULATES);
        Scratch scratch = records.scratch;
        IntUnaryOperator receiver = row -> records.isUnmatchedSend(row) ? records.receiver(row) : -1;
        incoming = Buckets.sortOnAllCores(records.size(), records.ranks(), receiver, scratch);
        next = scratch.ints(incoming.items().size());
    }

    /** Returns whether every send and every receive has found its other end. */
    boolean run() {
        AtomicInteger loose = new AtomicInteger();
        // A rank's inbox changes only its own receives and the sends to it.
        Workers.inRanges(records.ranks(), RANKS, (first, end) -> {
            for (int rank = first; rank < end; rank++) {
                loose.addAndGet(new Inbox(rank).deliver());
            }
        });
        return loose.get() == 0;
    }

    /** The channels that lead to one rank. */
    private final class Inbox {
        private final int from;
        private final int to;
        private final boolean ignoreCommunicators;
        private final PairIds envelopes = new PairIds();
        private final Long2IntOpenHashMap heads = new Long2IntOpenHashMap();
        private boolean sendsNameCommunicators;
        /** The ends that have yet to be matched. */
        private int loose;

        /** The time of each channel's last send that was matched; kept only if there are blackouts. */
        private final Long2LongOpenHashMap lastSent = new Long2LongOpenHashMap(0);

        /** The receives so far that do not name their senders, and for which no send has been left yet. */
        private final IntArrayFIFOQueue blind = new IntArrayFIFOQueue();

        /** By how many each channel's sends exceed the receives that name it; counted only if some may be lost. */
        private final Long2IntOpenHashMap surplus = new Long2IntOpenHashMap(0);

        Inbox(int rank) {
            from = records.first(rank);
            to = records.first(rank + 1);
            boolean lacksSome = false;
            boolean hasBlind = false;
            for (int row = from; row < to; row++) {
                Program.Kind kind = records.kind(row);
                if (kind == Program.Kind.RECEIVE || kind == Program.Kind.POST) {
                    lacksSome |= isNamed(row) && lacksCommunicator(row);
                    hasBlind |= isBlind(row);
                    loose += kind == Program.Kind.RECEIVE && records.partners.get(row) == Records.NONE ? 1 : 0;
                }
            }
            loose += incoming.size(rank);
            ignoreCommunicators = lacksSome;
            lastSent.defaultReturnValue(Long.MIN_VALUE);
            boolean mayLack = isSimulated || !blackouts.isEmpty() || hasBlind;
            heads.defaultReturnValue(Records.NONE);
            for (int place = incoming.end(rank) - 1; place >= incoming.start(rank); place--) {
                int send = incoming.item(place);
                long channel = channel(records.rank(send), send);
                sendsNameCommunicators |= !lacksCommunicator(send);
                next.set(place, heads.put(channel, place));
                if (mayLack) {
                    surplus.addTo(channel, 1);
                }
            }
            for (int row = mayLack ? from : to; row < to; row++) {
                if (isNamed(row)) {
                    surplus.addTo(channel(records.peers.get(row), row), -1);
                }
            }
        }

        private boolean isNamed(int row) {
            return records.kind(row) == Program.Kind.RECEIVE && records.peers.get(row) != TraceBuilder.ANY;
        }

        /** Whether it takes some message that has come, and does not say which. */
        private boolean isBlind(int row) {
            return records.partners.get(row) == Records.NONE
                    && (records.kind(row) == Program.Kind.RECEIVE && !isNamed(row)
                            || records.kind(row) == Program.Kind.POST
                                    && definitions.inMpi(records.path(row)).isMatchedReceive());
        }

        /** Returns how many ends are left loose. */
        int deliver() {
            for (int row = from; row < to && !heads.isEmpty(); row++) {
                Program.Kind kind = records.kind(row);
                if (!surplus.isEmpty() && isBlind(row)) {
                    blind.enqueue(row);
                } else if (kind == Program.Kind.RECEIVE) {
                    match(row);
                } else if (kind == Program.Kind.POST && records.partners.get(row) >= 0) {
                    match(records.partners.get(row));
                }
            }
            return loose;
        }

        private void match(int receive) {
            int sender = records.peers.get(receive);
            if (records.partners.get(receive) != Records.NONE || sender == TraceBuilder.ANY) {
                return;
            }
            long channel = channel(sender, receive);
            int place = heads.get(channel);
            if (surplus.get(channel) < 0 && lacksItsSend(channel, place, receive)) {
                surplus.addTo(channel, 1);
                return;
            }
            while (surplus.get(channel) > 0
                    && (!blind.isEmpty() && isTakenBlindly(place, receive) || isTakenInBlackout(place, receive))) {
                surplus.addTo(channel, -1);
                place = next.get(place);
            }
            if (place != Records.NONE) {
                records.pair(incoming.item(takeFitting(channel, place, receive)), receive);
                loose -= 2;
                if (!blackouts.isEmpty()) {
                    lastSent.put(channel, records.times.get(records.partners.get(receive)));
                }
            } else if (sendsNameCommunicators && lacksCommunicator(receive)) {
                // The peer is a rank of the communicator that was not recorded, so it may be the wrong one.
                records.peers.set(receive, TraceBuilder.ANY);
            }
        }

        /**
         * Whether the channel's first send comes too late, and its rank may not have recorded an earlier one. SimGrid
         * writes a receive for a request that is cancelled too.
         */
        private boolean lacksItsSend(long channel, int place, int receive) {
            return place != Records.NONE
                    && !isBefore(incoming.item(place), receive)
                    && (isSimulated
                            || blackouts.between(
                                    records.peers.get(receive), lastSent.get(channel), records.times.get(receive)));
        }

        /** Whether this rank has not recorded the receive of a channel's first send, so that this one has the next. */
        private boolean isTakenInBlackout(int place, int receive) {
            return blackouts.between(
                            records.rank(receive), records.times.get(incoming.item(place)), records.times.get(receive))
                    && isBefore(incoming.item(next.get(place)), receive);
        }

        /** Whether an earlier blind receive has taken a channel's first send, so that this one has the next. */
        private boolean isTakenBlindly(int place, int receive) {
            int send = incoming.item(place);
            int following = incoming.item(next.get(place));
            boolean areSized = records.bytes(send) != records.bytes(following);
            if (areSized && records.bytes(receive) == records.bytes(send) || !isBefore(following, receive)) {
                return false;
            }
            boolean isSure = areSized && records.bytes(receive) == records.bytes(following);
            // One that came before this send was sent, or has another tag, has taken something else.
            while (!isSure && !blind.isEmpty() && !couldTake(blind.firstInt(), send)) {
                blind.dequeueInt();
            }
            return !blind.isEmpty() && blind.dequeueInt() >= 0;
        }

        private boolean couldTake(int receive, int send) {
            return isBefore(send, receive)
                    && (records.tag(receive) == TraceBuilder.ANY || records.tag(receive) == records.tag(send));
        }

        private boolean isBefore(int send, int receive) {
            return records.times.get(send) <= records.times.get(receive);
        }

        /**
         * Takes a channel's first send off it. One that is too large for the receive is on another communicator than
         * the trace says, and is passed over if a later one fits.
         */
        private int takeFitting(long channel, int head, int receive) {
            long room = records.bytes(receive);
            boolean isTooLarge = room > 0 && records.bytes(incoming.item(head)) > room;
            for (int before = head, left = isTooLarge ? LOOK_AHEAD : 0;
                    left > 0 && next.get(before) != Records.NONE;
                    before = next.get(before), left--) {
                int place = next.get(before);
                if (records.bytes(incoming.item(place)) <= room && isBefore(incoming.item(place), receive)) {
                    next.set(before, next.get(place));
                    heads.put(channel, head);
                    return place;
                }
            }
            heads.put(channel, next.get(head));
            return head;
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
