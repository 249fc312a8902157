package org.commglyph.builder;

import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.Column;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Permutation;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Table;
import org.commglyph.trace.work.Workers;

/** Makes a slab's columns of its matched records, and counts the damage among them. */
final class MessageWriter {
    private static final int NONE = Records.NONE;

    private final Records records;
    private final Requests requests;
    private final Scratch scratch;
    private final Table table = new Table();
    /** For each message its send, or its receive if the send is not recorded. */
    private final IntColumn origins;

    private final IntColumn collectives;
    /** Negative for a receive with no message, which is no action. */
    private final IntColumn actionOfRow;
    /** The row's message, or its place in {@link #collectives}. */
    private final IntColumn subjectOfRow;

    private int actions;

    /** Whether some call is not loaded. */
    private boolean lacksCalls;

    private long totalBytes = Messages.UNKNOWN_SIZE;

    MessageWriter(Records records, DamageLog damage, Repair repair) {
        this.records = records;
        requests = new Requests(records, repair.definitions(), records.scratch);
        scratch = records.scratch;
        origins = scratch.ints();
        collectives = scratch.ints();
        actionOfRow = reserved(scratch.ints(), records.size());
        subjectOfRow = scratch.ints(records.size());
        IntColumn firsts = table.keep("ranks.firstAction", scratch.ints(records.ranks() + 1));
        for (int rank = 0; rank < records.ranks(); rank++) {
            number(rank, damage);
            firsts.set(rank + 1, actions);
        }
        addActions();
        addMessages();
        addCollectives();
        RendezvousFinder.addTo(table, records, collectives, repair);
    }

    private void number(int rank, DamageLog damage) {
        for (int row = records.first(rank), end = records.first(rank + 1); row < end; row++) {
            Program.Kind kind = records.kind(row);
            int partner = records.partners.get(row);
            lacksCalls |= records.calls.get(row) < Calls.NONE;
            boolean isLost = kind == Program.Kind.RECEIVE && partner == NONE;
            actionOfRow.set(row, isLost ? NONE : actions++);
            if (isLost) {
                damage.add(Damage.Kind.UNMATCHED_RECEIVE, rank, records.times.get(row));
            } else if (kind.sends() || kind == Program.Kind.RECEIVE && partner == Records.SILENT) {
                int message = origins.add(row);
                subjectOfRow.set(row, message);
                subjectOfRow.set(partner < 0 ? row : partner, message);
                totalBytes = Messages.addSizes(totalBytes, bytesOf(row));
                inspect(row, partner, damage);
            } else if (kind == Program.Kind.COLLECTIVE) {
                subjectOfRow.set(row, collectives.add(row));
            }
        }
    }

    private void inspect(int row, int partner, DamageLog damage) {
        Damage.Kind kind =
                switch (evidenceOf(row)) {
                    // A rank has one clock, so its message to itself says nothing of clocks.
                    case RECORDED ->
                        records.times.get(partner) < records.times.get(row)
                                        && records.rank(row) != records.peers.get(row)
                                ? Damage.Kind.BACKWARD_MESSAGE
                                : null;
                    case INFERRED_SEND -> Damage.Kind.INFERRED_SEND;
                    case INFERRED_RECEIVE -> Damage.Kind.INFERRED_RECEIVE;
                    case INFERRED_SOURCE -> Damage.Kind.INFERRED_SOURCE;
                    case UNRECEIVED -> Damage.Kind.UNMATCHED_SEND;
                };
        if (kind != null) {
            damage.add(kind, records.rank(row), records.times.get(row));
        }
    }

    private void addActions() {
        Permutation kept = new Permutation(scratch.ints(1, any -> actions), actionOfRow);
        UnaryOperator<IntColumn> ofActions =
                rows -> rows.size() == 0 || actions == records.size() ? rows : kept.apply(rows, scratch);

        table.with("actions.kind", ofActions.apply(records.kinds))
                .with(
                        "actions.call",
                        ofActions.apply(
                                lacksCalls
                                        ? scratch.ints(
                                                records.size(), row -> Math.max(Calls.NONE, records.calls.get(row)))
                                        : records.calls))
                .with("actions.path", ofActions.apply(records.paths))
                .with("actions.subject", ofActions.apply(subjectOfRow))
                .with("actions.round", ofActions.apply(records.rounds));
    }

    private void addMessages() {
        Function<String, IntColumn> ints = name -> table.keep("messages." + name, reserved(scratch.ints(), count()));
        Function<String, LongColumn> longs = name -> table.keep("messages." + name, reserved(scratch.longs(), count()));
        IntColumn senders = ints.apply("sender");
        IntColumn receivers = ints.apply("receiver");
        IntColumn tags = ints.apply("tag");
        IntColumn communicators = ints.apply("communicator");
        IntColumn evidence = ints.apply("evidence");
        IntColumn sends = ints.apply("send");
        IntColumn receives = ints.apply("receive");
        IntColumn completing = ints.apply("completing");
        IntColumn posting = ints.apply("posting");
        LongColumn bytes = longs.apply("bytes");
        LongColumn sendTimes = longs.apply("sendTime");
        LongColumn receiveTimes = longs.apply("receiveTime");
        Workers.inRanges(count(), Workers.ROWS, (first, end) -> {
            for (int message = first; message < end; message++) {
                int row = origins.get(message);
                boolean isSent = records.kind(row).sends();
                int receive = isSent ? Math.max(NONE, records.partners.get(row)) : row;
                senders.set(message, isSent ? records.rank(row) : records.peers.get(row));
                receivers.set(message, isSent ? records.peers.get(row) : records.rank(row));
                tags.set(message, records.tag(row));
                communicators.set(message, records.communicator(row));
                evidence.set(message, evidenceOf(row).ordinal());
                sends.set(message, isSent ? actionOfRow.get(row) : Actions.NONE);
                receives.set(message, receive == NONE ? Actions.NONE : actionOfRow.get(receive));
                completing.set(message, requests.callOf(isSent ? row : NONE));
                posting.set(message, requests.callOf(receive));
                bytes.set(message, bytesOf(row));
                sendTimes.set(message, records.times.get(row));
                receiveTimes.set(message, records.times.get(receive == NONE ? row : receive));
            }
        });
    }

    private void addCollectives() {
        Map.<String, IntUnaryOperator>of(
                        "communicator", records::communicator,
                        "root", records.peers::get,
                        "completing", requests::callOf,
                        "side", records::tag)
                .forEach((name, ofRow) -> table.with(
                        "collectives." + name,
                        scratch.ints(collectives.size(), each -> ofRow.applyAsInt(collectives.get(each)))));
        table.with(
                "collectives.bytes", scratch.longs(collectives.size(), each -> records.bytes(collectives.get(each))));
    }

    private static <T extends Column> T reserved(T column, int size) {
        column.reserve(size);
        return column;
    }

    Table table() {
        return table;
    }

    int count() {
        return origins.size();
    }

    long totalBytes() {
        return totalBytes;
    }

    private long bytesOf(int origin) {
        long size = records.bytes(origin);
        return size >= 0 || records.partners.get(origin) < 0 ? size : records.bytes(records.partners.get(origin));
    }

    private Messages.Evidence evidenceOf(int origin) {
        int partner = records.partners.get(origin);
        if (!records.kind(origin).sends()) {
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
