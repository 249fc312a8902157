package org.commglyph.trace;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.store.Sections;
import org.eclipse.jdt.annotation.Nullable;

/** A trace's {@link Program}, with the call and the message of each action. */
public final class Actions implements Program {
    public static final int NONE = -1;

    private final Messages messages;
    private final IntColumn firstOfRank;
    private final IntColumn kinds;
    private final IntColumn callIds;
    private final IntColumn paths;
    /** The message, or a collective's place in the collectives' columns. */
    private final IntColumn subjects;

    private final IntColumn communicators;
    private final IntColumn roots;
    private final IntColumn completing;
    private final IntColumn sides;
    private final LongColumn contributions;

    /** Empty unless the ranks are chares. */
    private final IntColumn rounds;

    private final Scratch scratch;
    /** Once it has been needed, the actions in the order of their calls; empty if that is their own order. */
    private volatile @Nullable IntColumn byCall;

    Actions(Sections store, Messages messages, Scratch scratch) {
        this.scratch = scratch;
        this.messages = messages;
        firstOfRank = store.ints("ranks.firstAction");
        kinds = store.ints("actions.kind");
        callIds = store.ints("actions.call");
        subjects = store.ints("actions.subject");
        rounds = store.ints("actions.round");
        paths = store.ints("actions.path");
        communicators = store.ints("collectives.communicator");
        roots = store.ints("collectives.root");
        completing = store.ints("collectives.completing");
        sides = store.ints("collectives.side");
        contributions = store.longs("collectives.bytes");
    }

    @Override
    public int ranks() {
        return firstOfRank.size() - 1;
    }

    @Override
    public int first(int rank) {
        return firstOfRank.get(rank);
    }

    @Override
    public Kind kind(int action) {
        return Kind.of(kinds.get(action));
    }

    /** The innermost call around the action, or {@link Calls#NONE}. */
    public int call(int action) {
        return callIds.get(action);
    }

    /** The actions of a call itself, without those of the calls within it. */
    public int[] ofCall(int call) {
        if (call == Calls.NONE) {
            return new int[0];
        }
        IntColumn known = byCall;
        IntColumn order = known != null ? known : sortByCall();
        int count = order.size() == 0 ? count() : order.size();
        int first = Search.first(0, count, place -> call(itemOf(order, place)) >= call);
        int end = first;
        while (end < count && call(itemOf(order, end)) == call) {
            end++;
        }
        int[] found = new int[end - first];
        Arrays.setAll(found, index -> itemOf(order, first + index));
        return found;
    }

    private static int itemOf(IntColumn order, int place) {
        return order.size() == 0 ? place : order.get(place);
    }

    private synchronized IntColumn sortByCall() {
        IntColumn order = byCall;
        if (order == null) {
            int sorted = 1;
            for (int count = count(); sorted < count && call(sorted - 1) <= call(sorted); ) {
                sorted++;
            }
            order = sorted >= count()
                    ? scratch.ints()
                    : Buckets.sort(
                                    count(),
                                    1
                                            + IntStream.range(0, count())
                                                    .map(this::call)
                                                    .max()
                                                    .orElseThrow(),
                                    this::call,
                                    scratch)
                            .items();
            byCall = order;
        }
        return order;
    }

    /** Whether it is part of a move: a send, a receive or a collective. */
    public boolean takesStep(int action) {
        return kind(action).hasMessage() || kind(action) == Kind.COLLECTIVE;
    }

    /** The messages of those of some actions that send or receive. */
    public IntStream messagesOf(int[] some) {
        return IntStream.of(some).filter(action -> kind(action).hasMessage()).map(this::message);
    }

    /** The message of a send or a receive. Every such action has one. */
    public int message(int action) {
        return subjects.get(action);
    }

    /** How many actions are of collectives. */
    public int collectives() {
        return roots.size();
    }

    /** The place of one among those. */
    public int collective(int action) {
        return subjects.get(action);
    }

    @Override
    public int path(int action) {
        return paths.get(action);
    }

    @Override
    public int receiver(int send) {
        return messages.receiver(message(send));
    }

    /** The rank that a receive's message comes from. */
    public int sender(int receive) {
        return messages.sender(message(receive));
    }

    @Override
    public int tag(int send) {
        return messages.tag(message(send));
    }

    @Override
    public long bytes(int send) {
        return messages.bytes(message(send));
    }

    @Override
    public int communicator(int collective) {
        return communicators.get(subjects.get(collective));
    }

    @Override
    public int round(int send) {
        return rounds.size() == 0 ? NONE : rounds.get(send);
    }

    /** A world rank; negative if the collective has no root, or this rank's record does not name it. */
    public int root(int collective) {
        return roots.get(subjects.get(collective));
    }

    /** The call in which a non-blocking collective completes, or {@link Calls#NONE}. */
    public int completingCall(int collective) {
        return completing.get(subjects.get(collective));
    }

    /** On an inter-communicator, the rank's side: 0 or 1. Else {@link #NONE}. */
    public int side(int collective) {
        return sides.get(subjects.get(collective));
    }

    /** The bytes that this rank puts into the collective, or {@link Messages#UNKNOWN_SIZE}. */
    public long contribution(int collective) {
        return contributions.get(subjects.get(collective));
    }
}
