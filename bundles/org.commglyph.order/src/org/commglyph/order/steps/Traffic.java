package org.commglyph.order.steps;

import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Table;

/** The messages in logical time. */
public final class Traffic {
    private final IntColumn sendSteps;
    private final IntColumn receiveSteps;
    private final IntColumn paths;

    Traffic(Sections stored) {
        sendSteps = stored.ints("messages.sendStep");
        receiveSteps = stored.ints("messages.receiveStep");
        paths = stored.ints("messages.path");
    }

    /** Adds its columns to some results, and returns the last step of a receive. */
    static int find(Trace trace, Steps steps, Table results, Scratch scratch) {
        Messages messages = trace.messages();
        IntColumn sendSteps = results.keep("messages.sendStep", scratch.ints(messages.count()));
        IntColumn receiveSteps = results.keep("messages.receiveStep", scratch.ints(messages.count()));
        IntColumn paths = results.keep("messages.path", scratch.ints(messages.count()));
        int last = -1;
        for (int message = 0; message < messages.count(); message++) {
            int send = steps.sendOrStandIn(message);
            int sent = steps.ofAction(send);
            int received =
                    messages.receive(message) == Actions.NONE ? sent + 1 : steps.ofAction(messages.receive(message));
            sendSteps.set(message, sent);
            receiveSteps.set(message, received);
            paths.set(message, trace.actions().path(send));
            last = Math.max(last, received);
        }
        return last;
    }

    int sendStep(int message) {
        return sendSteps.get(message);
    }

    int receiveStep(int message) {
        return receiveSteps.get(message);
    }

    /** The call path of the send. */
    public int path(int message) {
        return paths.get(message);
    }
}
