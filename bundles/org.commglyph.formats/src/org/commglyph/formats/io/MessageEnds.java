package org.commglyph.formats.io;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Role;

/**
 * Hands one location's message ends to the calls that they belong to, in a format that gives only their times. At one
 * instant several calls may end and begin; an end then goes to the first of them that could have made it.
 */
public final class MessageEnds {
    private final int location;
    private final TraceBuilder builder;
    private final LinkEnds links;
    private final IntArrayFIFOQueue sends = new IntArrayFIFOQueue();
    private final IntArrayFIFOQueue receives = new IntArrayFIFOQueue();
    private int sendingCalls;
    private long time;

    public MessageEnds(int location, TraceBuilder builder, LinkEnds links) {
        this.location = location;
        this.builder = builder;
        this.links = links;
    }

    /** Announces an end of the coming instant, by its row. */
    public void expect(int row, boolean isSend) {
        (isSend ? sends : receives).enqueue(row);
    }

    /** Announces a call that begins at the coming instant. */
    public void expect(Role role) {
        sendingCalls += role.sends() ? 1 : 0;
    }

    /** Begins the instant, before any of its calls end or begin. */
    public void begin(long instant) {
        time = instant;
        Role open = builder.calls().role(location);
        if (open.sends() && sendingCalls == 0) {
            send(sends.size());
        }
        if (open.receives()) {
            receive();
        }
    }

    /** Follows each call that begins. */
    public void entered() {
        Role role = builder.calls().role(location);
        if (role.sends()) {
            send(--sendingCalls <= 0 ? sends.size() : Math.min(1, sends.size()));
        }
        if (role.receives()) {
            receive();
        }
    }

    /** Ends the instant. What no call has taken goes to the one that is open now. */
    public void finish() {
        receive();
        send(sends.size());
        sendingCalls = 0;
    }

    private void send(int count) {
        for (int left = count; left > 0; left--) {
            links.send(sends.dequeueInt(), location, time);
        }
    }

    private void receive() {
        while (!receives.isEmpty()) {
            links.receive(receives.dequeueInt(), location, time);
        }
    }
}
