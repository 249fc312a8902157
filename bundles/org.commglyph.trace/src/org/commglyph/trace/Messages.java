package org.commglyph.trace;

import java.util.List;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Stored;

/** The point-to-point messages whose sender and receiver are both known: slab after slab, and there by sender. */
public final class Messages implements Ends {
    public static final int NONE = -1;
    public static final long UNKNOWN_SIZE = -1;
    public static final int UNKNOWN_TAG = -1;

    /** How a message's two ends are known. Digests keep these ordinals. */
    @Stored("Evidence")
    public enum Evidence {
        RECORDED,
        INFERRED_SEND,
        INFERRED_RECEIVE,
        /** Both ends are recorded, but not that they belong together. */
        INFERRED_SOURCE,
        /** No receive is recorded, and none could be inferred. */
        UNRECEIVED;

        private static final List<Evidence> ALL = List.of(values());
    }

    private final IntColumn senders;
    private final IntColumn receivers;
    private final IntColumn tags;
    private final IntColumn communicators;
    private final IntColumn evidence;
    private final IntColumn sends;
    private final IntColumn receives;
    private final IntColumn completing;
    private final IntColumn posting;
    private final LongColumn bytes;
    private final LongColumn sendTimes;
    private final LongColumn receiveTimes;

    Messages(Sections store) {
        senders = store.ints("messages.sender");

        receivers = store.ints("messages.receiver");
        tags = store.ints("messages.tag");
        communicators = store.ints("messages.communicator");
        evidence = store.ints("messages.evidence");
        sends = store.ints("messages.send");
        receives = store.ints("messages.receive");
        completing = store.ints("messages.completing");
        posting = store.ints("messages.posting");
        bytes = store.longs("messages.bytes");
        sendTimes = store.longs("messages.sendTime");
        receiveTimes = store.longs("messages.receiveTime");
    }

    /** Adds two sizes, of which either may be unknown. */
    public static long addSizes(long one, long other) {
        if (one < 0 || other < 0) {
            return Math.max(one, other);
        }
        return one + other < 0 ? Long.MAX_VALUE : one + other;
    }

    public int count() {
        return senders.size();
    }

    @Override
    public int sender(int message) {
        return senders.get(message);
    }

    @Override
    public int receiver(int message) {
        return receivers.get(message);
    }

    public int tag(int message) {
        return tags.get(message);
    }

    public int communicator(int message) {
        return communicators.get(message);
    }

    public Evidence evidence(int message) {
        return Evidence.ALL.get(evidence.get(message));
    }

    /** The sending action, or {@link Actions#NONE} if the tracer left no call for it. */
    public int send(int message) {
        return sends.get(message);
    }

    /** The receiving action, or {@link Actions#NONE}. */
    public int receive(int message) {
        return receives.get(message);
    }

    /** The call that completes the send: a blocking one itself, or a wait; or {@link Calls#NONE}. */
    public int completingCall(int message) {
        return completing.get(message);
    }

    /** The call that posts the receive: a blocking one itself, or an Irecv; or {@link Calls#NONE}. */
    public int postingCall(int message) {
        return posting.get(message);
    }

    /** The size, or {@link #UNKNOWN_SIZE}. */
    public long bytes(int message) {
        return bytes.get(message);
    }

    /** An end with no action has the time of the other end. */
    public long sendTime(int message) {
        return sendTimes.get(message);
    }

    public long receiveTime(int message) {
        return receiveTimes.get(message);
    }
}
