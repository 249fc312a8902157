package org.commglyph.order.chares;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.ChareArray;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Sorts a Charm++ program's messages into rounds. Where most chares of an array send from one method to another about
 * equally often, their k-th executions that do so are a round. So are the messages of one reduction, and those
 * that broadcast its result. Other sends are a round if they go to one method and their triggers are in one round.
 */
public final class ChareRounds {
    private static final int NONE = Messages.NONE;
    private static final int PENDING = -2;

    /** In place of a tag or a series, the keys of a reduction's two rounds. */
    private static final int REDUCTION = -2;

    private static final int RESULT = -3;

    /** How often each rank that sends from one method to another does so. */
    private static final class Series {
        final IntSummaryStatistics counts = new IntSummaryStatistics();
        int arraySize;

        boolean isRegular() {
            return 2 * counts.getCount() > arraySize
                    && counts.getMin() * Threshold.GOOD_PART >= counts.getMax() - counts.getMin();
        }
    }

    private final Trace trace;
    private final Reductions reductions;
    private final Actions actions;
    private final PairIds seriesIds = new PairIds();
    private final List<Series> series = new ArrayList<>();
    private final PairIds rounds = new PairIds();
    private final IntColumn seriesOf;
    private final IntColumn turnOf;
    private final IntColumn triggerOf;
    private final IntColumn roundOf;

    public ChareRounds(Trace trace, ChareEvents events, Reductions reductions, Scratch scratch) {
        this.trace = trace;
        this.reductions = reductions;
        actions = trace.actions();
        int count = trace.messages().count();
        seriesOf = scratch.ints(count);
        turnOf = scratch.ints(count);
        triggerOf = scratch.ints(count);
        roundOf = scratch.ints(count, message -> NONE);
        for (ChareArray array : events.arrays()) {
            IntStream.range(array.first(), array.end())
                    .forEach(row -> survey(
                            events.actions(row), array, row < events.chares().size()));
        }
        IntArrayList chain = new IntArrayList();
        for (int message = 0; message < count; message++) {
            for (int cause = message; cause != NONE && roundOf.get(cause) == NONE; cause = triggerOf.get(cause)) {
                roundOf.set(cause, PENDING);
                chain.add(cause);
            }
            while (!chain.isEmpty()) {
                number(chain.popInt(), trace.messages());
            }
        }
    }

    /** On a chare, a block with no message of its own, such as a serial block, goes on from the execution before. */
    private void survey(int[] row, ChareArray array, boolean isChare) {
        Int2IntOpenHashMap turns = new Int2IntOpenHashMap();
        Int2IntOpenHashMap lastExecutions = new Int2IntOpenHashMap();
        lastExecutions.defaultReturnValue(PENDING);
        int receive = Actions.NONE;
        for (int action : row) {
            if (!actions.kind(action).sends()) {
                receive = action;
                continue;
            }
            int message = actions.message(action);
            int id = seriesIds.idOf(actions.path(action), actions.tag(action));
            if (id == series.size()) {
                series.add(new Series());
            }
            turns.addTo(id, lastExecutions.put(id, actions.call(action)) == actions.call(action) ? 0 : 1);
            seriesOf.set(message, id);
            turnOf.set(message, turns.get(id) - 1);
            boolean isTriggered = receive != Actions.NONE && (isChare || actions.call(receive) == actions.call(action));
            triggerOf.set(message, isTriggered ? actions.message(receive) : NONE);
        }
        for (int id : turns.keySet().toIntArray()) {
            series.get(id).counts.accept(turns.get(id));
            series.get(id).arraySize = Math.max(series.get(id).arraySize, array.end() - array.first());
        }
    }

    private void number(int message, Messages messages) {
        if (reductions.has(message)) {
            roundOf.set(
                    message,
                    rounds.idOf(trace.purposeOf(message).reduces() ? REDUCTION : RESULT, reductions.of(message)));
            return;
        }
        int cause = trigger(message) == NONE ? NONE : of(trigger(message));
        boolean byTurn = cause < 0 || series.get(seriesOf.get(message)).isRegular();
        roundOf.set(
                message,
                byTurn
                        ? rounds.idOf(seriesOf.get(message), ~turnOf.get(message))
                        : rounds.idOf(messages.tag(message), cause));
    }

    int count() {
        return rounds.size();
    }

    int of(int message) {
        return roundOf.get(message);
    }

    /** The message that made this one's sender run, or {@link Messages#NONE}. One from a later turn only came early. */
    int trigger(int message) {
        int trigger = triggerOf.get(message);
        boolean isAhead = trigger != NONE
                && seriesOf.get(trigger) == seriesOf.get(message)
                && turnOf.get(trigger) > turnOf.get(message)
                && series.get(seriesOf.get(message)).isRegular();
        return isAhead ? NONE : trigger;
    }

    /** The round of the sender's turn before, or of a result's reduction; else a negative number. */
    int before(int message) {
        if (reductions.has(message)) {
            return trace.purposeOf(message).reduces() ? NONE : rounds.find(REDUCTION, reductions.of(message));
        }
        return turnOf.get(message) == 0 ? NONE : rounds.find(seriesOf.get(message), ~(turnOf.get(message) - 1));
    }
}
