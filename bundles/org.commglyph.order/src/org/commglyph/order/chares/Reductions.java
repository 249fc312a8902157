package org.commglyph.order.chares;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.BitSet;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Purpose;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Digraph;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Tells which of a Charm++ program's messages are of one reduction, which the logs do not number. A processor finishes
 * reductions in order, with at most one contribution from each child, and then sends once: to its parent or to the
 * target.
 */
public final class Reductions {
    private static final int NONE = -1;

    private final Trace trace;

    /** A share is what one processor receives and sends for one reduction. Each message has its sender's. */
    private final IntColumn shareOf;

    /** For each contribution, the share that it goes into. */
    private final IntColumn receivingShares;

    private final Digraph.Components reductions;

    /** By reduction, a call that contributes to it: if possible a chare's, and not the manager's. */
    private final Int2IntOpenHashMap contributors = new Int2IntOpenHashMap();

    /** The paths of the calls that receive contributions. */
    private final BitSet collecting = new BitSet();

    private int shares;

    public Reductions(Trace trace, Scratch scratch) {
        this.trace = trace;
        int count = trace.messages().count();
        shareOf = scratch.ints(count, message -> NONE);
        receivingShares = scratch.ints(count, message -> NONE);
        for (int processor = 0; processor < trace.ranks(); processor++) {
            follow(processor);
        }
        Digraph graph = new Digraph(shares, scratch);
        for (int message = 0; message < count; message++) {
            if (shareOf.get(message) != NONE && receivingShares.get(message) != NONE) {
                graph.link(shareOf.get(message), receivingShares.get(message));
                graph.link(receivingShares.get(message), shareOf.get(message));
            }
        }
        reductions = graph.components();
        contributors.defaultReturnValue(Calls.NONE);
        for (int message = 0; message < count; message++) {
            if (has(message)) {
                int call = trace.actions().call(trace.messages().send(message));
                contributors.mergeInt(of(message), call, (one, other) -> weight(other) > weight(one) ? other : one);
            }
        }
    }

    private int weight(int call) {
        if (call == Calls.NONE || collecting.get(trace.calls().path(call))) {
            return call == Calls.NONE ? 0 : 1;
        }
        return trace.calls().chare(call) == Definitions.NONE ? 2 : 3;
    }

    /** The shares from {@code oldest} up to {@link #shares} have been begun and not yet sent. */
    private void follow(int processor) {
        Actions actions = trace.actions();
        Messages messages = trace.messages();
        Long2IntOpenHashMap nextOfChild = new Long2IntOpenHashMap();
        int oldest = shares;
        int received = Actions.NONE;
        int sent = Actions.NONE;
        for (int action = actions.first(processor); action < actions.first(processor + 1); action++) {
            int message = actions.message(action);
            Purpose purpose = trace.purposeOf(message);
            if (!actions.kind(action).sends() && purpose == Purpose.CONTRIBUTION) {
                long child = PairIds.pack(messages.sender(message), messages.tag(message));
                int share = Math.max(oldest, nextOfChild.get(child));
                nextOfChild.put(child, share + 1);
                receivingShares.set(message, share);
                shares = Math.max(shares, share + 1);
                collecting.set(actions.path(action));
                received = action;
            } else if (actions.kind(action).sends() && purpose.isOfReduction()) {
                if (sent == Actions.NONE || !isOneBroadcast(sent, action)) {
                    // An older share than the one that was just completed has ended unseen.
                    boolean isCaused = received != Actions.NONE && actions.call(received) == actions.call(action);
                    oldest = 1 + Math.max(oldest, isCaused ? receivingShares.get(actions.message(received)) : 0);
                    shares = Math.max(shares, oldest);
                }
                shareOf.set(message, oldest - 1);
                sent = action;
            }
        }
    }

    /** Whether two sends in a row are deliveries of one result. */
    public boolean isOneBroadcast(int one, int other) {
        Actions actions = trace.actions();
        return trace.purposeOf(actions.message(other)) == Purpose.BROADCAST_RESULT
                && actions.tag(one) == actions.tag(other)
                && trace.messages().sendTime(actions.message(one))
                        == trace.messages().sendTime(actions.message(other));
    }

    boolean has(int message) {
        return shareOf.get(message) != NONE;
    }

    /** The number of a message's reduction. */
    int of(int message) {
        return reductions.of(shareOf.get(message));
    }

    /** The function that contributes to a message's reduction, as an id in the trace. */
    public int contributorTo(int message) {
        return trace.definitions().functionOf(trace.calls().path(contributors.get(of(message))));
    }
}
