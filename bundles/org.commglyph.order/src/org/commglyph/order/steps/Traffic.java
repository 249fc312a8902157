package org.commglyph.order.steps;

import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Ends;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;

/** The messages in logical time. A round has a few messages of every rank, so the fields of one lie side by side. */
public final class Traffic implements Ends {
    private static final int SENDER = 0;
    private static final int RECEIVER = 1;
    private static final int SEND_STEP = 2;
    private static final int RECEIVE_STEP = 3;
    private static final int PATH = 4;
    private static final int FIELDS = 5;

    private final IntColumn table;
    private int lastStep = -1;

    Traffic(Trace trace, Steps steps, Table results, Scratch scratch) {
        Messages messages = trace.messages();
        table = results.keep("traffic", scratch.ints(Capacity.of(messages.count(), FIELDS, "message")));
        for (int message = 0; message < messages.count(); message++) {
            describe(message, trace, steps);
        }
    }

    /** A store has the table itself, or else a column for each field. */
    Traffic(Trace trace, Sections stored, Scratch scratch) {
        if (stored.has("traffic")) {
            table = stored.ints("traffic");
            return;
        }
        IntColumn sent = stored.ints("messages.sendStep");
        IntColumn received = stored.ints("messages.receiveStep");
        IntColumn paths = stored.ints("messages.path");
        table = scratch.ints(Capacity.of(sent.size(), FIELDS, "message"));
        IntStream.range(0, sent.size())
                .forEach(each -> set(each, trace.messages(), sent.get(each), received.get(each), paths.get(each)));
    }

    private void describe(int message, Trace trace, Steps steps) {
        Messages messages = trace.messages();
        int send = steps.sendOrStandIn(message);
        int sent = steps.ofAction(send);
        int received = messages.receive(message) == Actions.NONE ? sent + 1 : steps.ofAction(messages.receive(message));
        set(message, messages, sent, received, trace.actions().path(send));
    }

    private void set(int message, Messages messages, int sent, int received, int path) {
        table.set(message * FIELDS + SENDER, messages.sender(message));
        table.set(message * FIELDS + RECEIVER, messages.receiver(message));
        table.set(message * FIELDS + SEND_STEP, sent);
        table.set(message * FIELDS + RECEIVE_STEP, received);
        table.set(message * FIELDS + PATH, path);
        lastStep = Math.max(lastStep, received);
    }

    public int count() {
        return table.size() / FIELDS;
    }

    int lastStep() {
        return lastStep;
    }

    @Override
    public int sender(int message) {
        return table.get(message * FIELDS + SENDER);
    }

    @Override
    public int receiver(int message) {
        return table.get(message * FIELDS + RECEIVER);
    }

    int sendStep(int message) {
        return table.get(message * FIELDS + SEND_STEP);
    }

    int receiveStep(int message) {
        return table.get(message * FIELDS + RECEIVE_STEP);
    }

    /** The call path of the send. */
    public int path(int message) {
        return table.get(message * FIELDS + PATH);
    }
}
