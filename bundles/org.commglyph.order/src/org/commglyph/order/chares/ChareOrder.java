package org.commglyph.order.chares;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Digraph;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/**
 * The logical order of each chare's sends and receives. The order in which messages arrive is the scheduler's accident,
 * so a chare's actions follow their rounds instead, and a round follows those whose messages trigger it.
 */
public final class ChareOrder {
    private final Actions actions;
    private final ChareRounds rounds;
    private final Digraph.Components components;
    private final IntColumn places;
    private final IntColumn numbers;

    /** The components whose actions keep the order of time: cycles of rounds, pipelines and reductions. */
    private final BitSet inTime = new BitSet();

    public ChareOrder(Trace trace, ChareEvents events, ChareRounds rounds, Scratch scratch) {
        this.rounds = rounds;
        actions = trace.actions();
        int messages = trace.messages().count();
        Digraph graph = new Digraph(rounds.count(), scratch);
        for (int message = 0; message < messages; message++) {
            if (rounds.before(message) >= 0) {
                graph.link(rounds.before(message), rounds.of(message));
            }
            if (rounds.trigger(message) != Messages.NONE) {
                graph.link(rounds.of(rounds.trigger(message)), rounds.of(message));
            }
        }
        components = graph.components();
        IntColumn starters = starters(events, scratch);
        for (int message = 0; message < messages; message++) {
            int trigger = rounds.trigger(message);
            if (trace.purposeOf(message).reduces()) {
                inTime.set(component(message));
            }
            // If several chares send before all of a round has reached them, an early arrival is no trigger.
            if (trigger != Messages.NONE
                    && component(trigger) == component(message)
                    && (rounds.of(trigger) != rounds.of(message) || starters.get(rounds.of(message)) <= 1)) {
                inTime.set(component(message));
            }
        }
        places = places(trace.messages(), scratch);
        Buckets inOrder =
                Buckets.sort(rounds.count(), components.count(), round -> places.get(components.of(round)), scratch);
        numbers = scratch.ints(rounds.count());
        IntStream.range(0, rounds.count()).forEach(number -> numbers.set(inOrder.item(number), number));
    }

    /** What triggers leave open, the first sends decide: the logs lose the triggers of some broadcasts. */
    private IntColumn places(Messages messages, Scratch scratch) {
        long[] begins = new long[components.count()];
        Arrays.fill(begins, Long.MAX_VALUE);
        for (int message = 0; message < messages.count(); message++) {
            begins[component(message)] = Math.min(begins[component(message)], messages.sendTime(message));
        }
        int[] order = IntStream.range(0, begins.length).toArray();
        for (int component : order) {
            components.forEachSuccessor(component, next -> begins[next] = Math.max(begins[next], begins[component]));
        }
        IntArrays.mergeSort(order, (one, other) -> Long.compare(begins[one], begins[other]));
        IntColumn found = scratch.ints(order.length);
        IntStream.range(0, order.length).forEach(place -> found.set(order[place], place));
        return found;
    }

    /** For each round, how many of its messages reach a rank that has already sent its own. */
    private IntColumn starters(ChareEvents events, Scratch scratch) {
        IntColumn starters = scratch.ints(rounds.count());
        IntColumn lastSenders = scratch.ints(rounds.count(), round -> -1);
        for (int row = 0; row < events.rows(); row++) {
            for (int action : events.actions(row)) {
                int round = rounds.of(actions.message(action));
                if (actions.kind(action).sends()) {
                    lastSenders.set(round, row);
                } else if (lastSenders.get(round) == row) {
                    starters.increase(round, 1);
                }
            }
        }
        return starters;
    }

    private int component(int message) {
        return components.of(rounds.of(message));
    }

    /** The number of a message's round, counted in this order. */
    public int roundOf(int message) {
        return numbers.get(rounds.of(message));
    }

    public long placeOf(int action) {
        int component = component(actions.message(action));
        return 2L * places.get(component) + (actions.kind(action).sends() || inTime.get(component) ? 0 : 1);
    }
}
