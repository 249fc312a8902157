package org.commglyph.analysis.steps;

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
 * What takes one step on a rank: a send or a batch of sends, the receives that complete together, or a collective.
 * Operations lie rank after rank in program order. Each covers a stretch of its rank's actions.
 */
public final class Operations {
    public static final int NONE = -1;

    private final Actions actions;
    private final IntColumn firstOfRank;
    private final IntColumn firstActions;
    private final IntColumn lastActions;
    private final IntColumn ofAction;

    /** {@code columns} gives each by its name: from a store, or a new one to be filled. */
Operations(Trace trace, Function<String, IntColumn> columns) {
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

    /** A rank's operations run from its first up to the first of the next rank. */
    public int first(int rank) {
        return firstOfRank.get(rank);
    }

    public int firstAction(int operation) {
        return firstActions.get(operation);
    }

    public int lastAction(int operation) {
        return lastActions.get(operation);
    }

    /** The operation of a send, receive or collective; {@link #NONE} for {@link Actions#NONE}. */
    public int of(int action) {
        return action == Actions.NONE ? NONE : ofAction.get(action);
    }

    public int[] actions(int operation) {
        return IntStream.rangeClosed(firstAction(operation), lastAction(operation))
                .toArray();
    }

    public Program.Kind kind(int operation) {
        return actions.kind(firstAction(operation));
    }

    /** The message of one of an operation's actions, or {@link Messages#NONE} if that is a post, wait or collective. */
    int messageAt(int action) {
        return actions.kind(action).hasMessage() ? actions.message(action) : Messages.NONE;
    }

    /** The operation's first message that passes a test, or {@link Messages#NONE}. */
    int findMessage(int operation, IntPredicate test) {
        for (int action = firstAction(operation), last = lastAction(operation); action <= last; action++) {
            int message = messageAt(action);
            if (message != Messages.NONE && test.test(message)) {
                return message;
            }
        }
        return Messages.NONE;
    }

    public void forEachMessage(int operation, IntConsumer consumer) {
        for (int action = firstAction(operation), last = lastAction(operation); action <= last; action++) {
            int message = messageAt(action);
            if (message != Messages.NONE) {
                consumer.accept(message);
            }
        }
    }
}
