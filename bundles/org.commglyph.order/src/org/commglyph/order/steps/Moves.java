package org.commglyph.order.steps;

import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;

/**
 * What takes one step on a rank: a send or several that are in flight together, the receives that complete together, or
 * a collective. Moves lie rank after rank in program order. Each covers a stretch of its rank's actions.
 */
public final class Moves {
    public static final int NONE = -1;

    private final Actions actions;
    private final IntColumn firstOfRank;
    private final IntColumn firstActions;
    private final IntColumn lastActions;
    private final IntColumn ofAction;

    /** {@code columns} gives each by its name: from a store, or a new one to be filled. */
    Moves(Trace trace, Function<String, IntColumn> columns) {
        actions = trace.actions();
        firstOfRank = columns.apply("ranks.firstOperation");
        firstActions = columns.apply("operations.firstAction");
        lastActions = columns.apply("operations.lastAction");
        ofAction = columns.apply("actions.operation");
    }

    void fill(Trace trace, Batches batches, Cohorts cohorts) {
        firstOfRank.allocate(trace.ranks() + 1);
        ofAction.allocate(actions.count());
        for (int rank = 0; rank < trace.ranks(); rank++) {
            int lastReceive = NONE;
            for (int action = actions.first(rank), end = actions.first(rank + 1); action < end; action++) {
                Program.Kind kind = actions.kind(action);
                if (kind == Program.Kind.WAIT) {
                    continue;
                }
                boolean receives = kind == Program.Kind.RECEIVE;
                if (batches.continues(action)
                        || receives && lastReceive != NONE && completeTogether(lastReceive, action, trace, cohorts)) {
                    lastActions.set(count() - 1, action);
                } else if (kind != Program.Kind.POST) {
                    firstActions.add(action);
                    lastActions.add(action);
                }
                ofAction.set(action, count() - 1);
                lastReceive = receives ? action : NONE;
            }
            firstOfRank.set(rank + 1, count());
        }
    }

    /** Receives in one call do. So do those of one round or of a Waitany loop, whose order is an accident. */
    private boolean completeTogether(int one, int other, Trace trace, Cohorts cohorts) {
        if (actions.call(one) == actions.call(other)
                && actions.call(one) != Calls.NONE
                && trace.definitions().roleOf(actions.path(one)).isMpi()) {
            return true;
        }
        Role role = trace.definitions().roleOf(actions.path(other));
        if ((role == Role.WAIT_ANY || role == Role.TEST) && actions.path(one) == actions.path(other)) {
            return true;
        }
        int first = trace.messages().send(actions.message(one));
        int second = trace.messages().send(actions.message(other));
        return first != Actions.NONE && second != Actions.NONE && cohorts.of(first) == cohorts.of(second);
    }

    public int count() {
        return firstActions.size();
    }

    /** A rank's moves run from its first up to the first of the next rank. */
    public int first(int rank) {
        return firstOfRank.get(rank);
    }

    public int rankOf(int move) {
        return firstOfRank.firstAtLeast(0, firstOfRank.size(), move + 1) - 1;
    }

    public int firstAction(int move) {
        return firstActions.get(move);
    }

    public int lastAction(int move) {
        return lastActions.get(move);
    }

    /** The move of a send, receive or collective; {@link #NONE} for {@link Actions#NONE}. */
    public int of(int action) {
        return action == Actions.NONE ? NONE : ofAction.get(action);
    }

    public int[] actions(int move) {
        return IntStream.rangeClosed(firstAction(move), lastAction(move)).toArray();
    }

    public Program.Kind kind(int move) {
        return actions.kind(firstAction(move));
    }

    /** The message of one of a move's actions, or {@link Messages#NONE} if that is a post, wait or collective. */
    int messageAt(int action) {
        return actions.kind(action).hasMessage() ? actions.message(action) : Messages.NONE;
    }

    /** The move's first message that passes a test, or {@link Messages#NONE}. */
    int findMessage(int move, IntPredicate test) {
        for (int action = firstAction(move), last = lastAction(move); action <= last; action++) {
            int message = messageAt(action);
            if (message != Messages.NONE && test.test(message)) {
                return message;
            }
        }
        return Messages.NONE;
    }

    public void forEachMessage(int move, IntConsumer consumer) {
        for (int action = firstAction(move), last = lastAction(move); action <= last; action++) {
            int message = messageAt(action);
            if (message != Messages.NONE) {
                consumer.accept(message);
            }
        }
    }
}
