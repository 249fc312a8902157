package org.commglyph.trace;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.store.Sections;

/** A trace's {@link Program}, with the call and the message of each action. */
public final class Actions implements Program {
    public static final int NONE = -1;

    private final Calls calls;
    private final Messages messages;
    private final IntColumn firstOfRank;
    private final IntColumn kinds;
    private final IntColumn callIds;
    /** The message, or a collective's place in the next five columns. */
    private final IntColumn subjects;

    private final IntColumn communicators;
    private final IntColumn roots;
    private final IntColumn completing;
    private final IntColumn sides;
    private final LongColumn contributions;

    /** Empty unless the ranks are chares. */
    private final IntColumn rounds;

    /** The actions in the order of their calls; empty if that is their own order. */
    private final IntColumn byCall;

    Actions(Sections store, IntColumn firstOfRank, Calls calls, Messages messages) {
        this.calls = calls;
        this.messages = messages;
        this.firstOfRank = firstOfRank;
        kinds = store.ints("actions.kind");
        callIds = store.ints("actions.call");
        subjects = store.ints("actions.subject");
        rounds = store.ints("actions.round");
        byCall = store.ints("actions.byCall");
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
        int count = call == Calls.NONE || count() == 0 ? 0 : byCall.size() == 0 ? count() : byCall.size();
        int first = Search.first(0, count, place -> call(inCallOrder(place)) >= call);
        int end = first;
        while (end < count && call(inCallOrder(end)) == call) {
            end++;
        }
        int[] found = new int[end - first];
        Arrays.setAll(found, index -> inCallOrder(first + index));
        return found;
    }

    private int inCallOrder(int place) {
        return byCall.size() == 0 ? place : byCall.get(place);
    }

    /** Whether it is part of an operation: a send, a receive or a collective. */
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

    @Override
    public int path(int action) {
        return calls.path(call(action));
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
