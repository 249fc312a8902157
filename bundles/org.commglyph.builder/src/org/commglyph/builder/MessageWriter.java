package org.commglyph.builder;

import java.util.function.IntBinaryOperator;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.StoreWriter;

/** Writes matched records as the store's messages and actions, and counts the damage among them. */
final class MessageWriter {
    private static final int NONE = Records.NONE;

    private final Records records;
    /** For each message its send, or its receive if the send is not recorded. */
    private final IntColumn origins;
    /** The rows that become actions: all but the receives with no message. */
    private final IntColumn actions;

    private final IntColumn collectives;
    private final IntColumn actionOfRow;
    /** The row's message, or its place in {@link #collectives}. */
    private final IntColumn subjectOfRow;

    MessageWriter(Records records, DamageLog damage, Scratch scratch) {
        this.records = records;
        origins = scratch.ints();
        actions = scratch.ints();
        actionOfRow = scratch.ints(records.size());
        collectives = scratch.ints();
        subjectOfRow = scratch.ints(records.size());
        for (int row = 0; row < records.size(); row++) {
            boolean receives = records.kind(row) == Program.Kind.RECEIVE;
            int partner = records.partners.get(row);
            if (receives && partner == NONE) {
                damage.add(Damage.Kind.UNMATCHED_RECEIVE, records.rank(row), records.times.get(row));
                continue;
            }
            actionOfRow.set(row, actions.add(row));
            if (records.kind(row).sends() || receives && partner == Records.SILENT) {
                int message = origins.add(row);
                subjectOfRow.set(row, message);
                subjectOfRow.set(partner < 0 ? row : partner, message);
                inspect(message, damage);
            } else if (records.kind(row) == Program.Kind.COLLECTIVE) {
                subjectOfRow.set(row, collectives.add(row));
            }
        }
    }

    private void inspect(int message, DamageLog damage) {
        int row = origins.get(message);
        Damage.Kind kind =
                switch (evidence(message)) {
                    case RECORDED -> null;
                    case INFERRED_SEND -> Damage.Kind.INFERRED_SEND;
                    case INFERRED_RECEIVE -> Damage.Kind.INFERRED_RECEIVE;
                    case INFERRED_SOURCE -> Damage.Kind.INFERRED_SOURCE;
                    case UNRECEIVED -> Damage.Kind.UNMATCHED_SEND;
                };
        if (kind != null) {
            damage.add(kind, records.rank(row), records.times.get(row));
        }
        // A rank has one clock, so its message to itself says nothing of clocks.
        if (kind == null
                && rank(message) != peer(message)
                && records.times.get(receive(message)) < records.times.get(row)) {
            damage.add(Damage.Kind.BACKWARD_MESSAGE, records.rank(row), records.times.get(row));
        }
    }

    long totalBytes() {
        return IntStream.range(0, origins.size())
                .mapToLong(this::bytes)
                .reduce(Messages.UNKNOWN_SIZE, Messages::addSizes);
    }

    void writeTo(StoreWriter store, IntUnaryOperator storedCall, Requests requests) {
        int count = origins.size();
        store.ints("messages.sender", count, message -> send(message) == NONE ? peer(message) : rank(message));
        store.ints("messages.receiver", count, message -> send(message) == NONE ? rank(message) : peer(message));
        store.ints("messages.tag", count, message -> records.tag(origins.get(message)));
        store.ints("messages.communicator", count, message -> records.communicator(origins.get(message)));
        store.ints("messages.evidence", count, message -> evidence(message).ordinal());
        store.ints("messages.send", count, message -> action(send(message)));
        store.ints("messages.receive", count, message -> action(receive(message)));
        store.ints("messages.completing", count, message -> storedCall.applyAsInt(requests.callOf(send(message))));
        store.ints("messages.posting", count, message -> storedCall.applyAsInt(requests.callOf(receive(message))));
        store.longs("messages.bytes", count, this::bytes);

        store.ints(
                "ranks.firstAction",
                records.ranks() + 1,
                rank -> actions.firstAtLeast(0, actions.size(), records.first(rank)));
        store.ints("actions.kind", actions.size(), action -> records.kinds.get(actions.get(action)));
        store.ints(
                "actions.call",
                actions.size(),
                action -> storedCall.applyAsInt(records.calls.get(actions.get(action))));
        store.ints("actions.subject", actions.size(), action -> subjectOfRow.get(actions.get(action)));
        store.ints(
                "actions.round",
                records.rounds.size() == 0 ? 0 : actions.size(),
                action -> records.rounds.get(actions.get(action)));
        store.ints("collectives.communicator", collectives.size(), each -> records.communicator(collectives.get(each)));
        store.ints("collectives.root", collectives.size(), each -> records.peers.get(collectives.get(each)));
        store.ints(
                "collectives.completing",
                collectives.size(),
                each -> storedCall.applyAsInt(requests.callOf(collectives.get(each))));
        store.ints("collectives.side", collectives.size(), each -> records.tag(collectives.get(each)));
        store.longs("collectives.bytes", collectives.size(), each -> records.bytes.get(collectives.get(each)));
    }

    /** {@code edition} is what the columns' names begin with. */
    void writeTimes(StoreWriter store, String edition, Correction correction) {
        IntBinaryOperator end = (row, message) -> row == NONE ? origins.get(message) : row;
        IntToLongFunction time = row -> correction.apply(records.rank(row), records.times.get(row));
        store.longs(
                edition + "messages.sendTime",
                origins.size(),
                message -> time.applyAsLong(end.applyAsInt(send(message), message)));
        store.longs(
                edition + "messages.receiveTime",
                origins.size(),
                message -> time.applyAsLong(end.applyAsInt(receive(message), message)));
    }

    /** Writes nothing if the actions are in the order of their calls anyway, as those of plain MPI programs are. */
    void writeOrderByCall(StoreWriter store, IntUnaryOperator storedCall, int calls, Scratch scratch) {
        IntUnaryOperator call = action -> storedCall.applyAsInt(records.calls.get(actions.get(action)));
        int ordered = 1;
        while (ordered < actions.size() && call.applyAsInt(ordered - 1) <= call.applyAsInt(ordered)) {
            ordered++;
        }
        store.ints(
                "actions.byCall",
                ordered >= actions.size()
                        ? scratch.ints()
                        : Buckets.sort(actions.size(), calls, call, scratch).items());
    }

    private int send(int message) {
        int row = origins.get(message);
        return records.kind(row).sends() ? row : NONE;
    }

    private int receive(int message) {
        int row = origins.get(message);
        return records.kind(row).sends() ? Math.max(NONE, records.partners.get(row)) : row;
    }

    private int rank(int message) {
        return records.rank(origins.get(message));
    }

    private int peer(int message) {
        return records.peers.get(origins.get(message));
    }

    private int action(int row) {
        return row == NONE ? Actions.NONE : actionOfRow.get(row);
    }

    private long bytes(int message) {
        long size = records.bytes.get(origins.get(message));
        return size >= 0 || receive(message) == NONE ? size : records.bytes.get(receive(message));
    }

    private Messages.Evidence evidence(int message) {
        int partner = records.partners.get(origins.get(message));
        if (send(message) == NONE) {
            return Messages.Evidence.INFERRED_SEND;
        }
        if (partner == NONE) {
            return Messages.Evidence.UNRECEIVED;
        }
        if (partner == Records.SILENT || records.peers.get(partner) == Records.INFERRED) {
            return Messages.Evidence.INFERRED_RECEIVE;
        }
        return records.peers.get(partner) == TraceBuilder.ANY
                ? Messages.Evidence.INFERRED_SOURCE
                : Messages.Evidence.RECORDED;
    }
}
