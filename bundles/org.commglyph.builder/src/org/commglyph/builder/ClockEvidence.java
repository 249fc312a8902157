package org.commglyph.builder;

import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Correction;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Sections;
import org.commglyph.trace.store.Stored;

/**
 * What one slab says of its ranks' clocks: no message arrives before it is sent, and nobody leaves a collective before
 * those have come whom it needs. It reads the slab's columns itself, since they may still be writable, and {@link
 * Messages} is to be compiled for packed ones alone. Any thread may ask.
 */
final class ClockEvidence {
    /** The gap of what says nothing. */
    static final long OPEN = Long.MAX_VALUE;

    final IntColumn senders;
    final IntColumn receivers;
    final LongColumn sendTimes;
    final LongColumn receiveTimes;
    final Rendezvous collectives;

    private final IntColumn evidence;
    private final IntColumn sends;
    private final IntColumn receives;
    private final IntColumn firsts;
    private final IntColumn kinds;
    private final IntColumn subjects;

    /**
     * What corrected times contradict.
     *
     * @param count of the recorded messages and the collectives
     * @param worst the most by which they do so, in nanoseconds
     * @param inferred how many other messages they contradict
     */
    @Stored("Misfit")
    record Misfit(long count, long worst, long inferred) {
        static final Misfit NONE = new Misfit(0, 0, 0);

        Misfit plus(Misfit other) {
            return new Misfit(count + other.count, Math.max(worst, other.worst), inferred + other.inferred);
        }
    }

    ClockEvidence(Sections slab) {
        senders = slab.ints("messages.sender");
        receivers = slab.ints("messages.receiver");
        sendTimes = slab.longs("messages.sendTime");
        receiveTimes = slab.longs("messages.receiveTime");
        evidence = slab.ints("messages.evidence");
        sends = slab.ints("messages.send");
        receives = slab.ints("messages.receive");
        firsts = slab.ints("ranks.firstAction");
        kinds = slab.ints("actions.kind");
        subjects = slab.ints("actions.subject");
        collectives = new Rendezvous(slab);
    }

    /** A rank's actions run from its first up to the first of the next. */
    int first(int rank) {
        return firsts.get(rank);
    }

    int actions() {
        return kinds.size();
    }

    /** The message that an action receives, or {@link Messages#NONE}. */
    int receivedBy(int action) {
        return kinds.get(action) == Program.Kind.RECEIVE.ordinal() ? subjects.get(action) : Messages.NONE;
    }

    boolean isRecorded(int message) {
        return evidence.get(message) == Messages.Evidence.RECORDED.ordinal();
    }

    /** From a message's send to its receive. A rank has one clock, so its message to itself says nothing. */
    long gap(int message, Correction correction) {
        int sender = senders.get(message);
        int receiver = receivers.get(message);
        return sender != receiver
                        && (isRecorded(message)
                                || sends.get(message) != Actions.NONE && receives.get(message) != Actions.NONE)
                ? correction.apply(receiver, receiveTimes.get(message))
                        - correction.apply(sender, sendTimes.get(message))
                : OPEN;
    }

    Misfit misfit(Correction correction) {
        long count = 0;
        long worst = 0;
        long inferred = 0;
        for (int message = 0; message < senders.size(); message++) {
            long gap = gap(message, correction);
            if (gap < 0 && isRecorded(message)) {
                count++;
                worst = Math.max(worst, -gap);
            } else if (gap < 0) {
                inferred++;
            }
        }
        return IntStream.range(0, collectives.count())
                .mapToLong(each -> collectives.gap(each, correction))
                .filter(gap -> gap < 0)
                .mapToObj(gap -> new Misfit(1, -gap, 0))
                .reduce(new Misfit(count, worst, inferred), Misfit::plus);
    }
}
