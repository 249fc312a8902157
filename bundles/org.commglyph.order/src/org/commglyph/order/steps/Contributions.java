package org.commglyph.order.steps;

import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Digraph;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/**
 * No message leads from a chare to the processor that sends its contribution to a reduction, and the logs lose some
 * that lead back. But the chares' rounds are numbered in the order of their triggers, so a reduction's round follows
 * those before it and precedes those after.
 */
record Contributions(Trace trace, Cohorts cohorts, Scratch scratch) {
    void link(Digraph graph) {
        if (!trace.isByChare()) {
            return;
        }
        Actions actions = trace.actions();
        int rounds = 1 + sends().map(actions::round).max().orElse(-1);
        IntColumn someSend = scratch.ints(rounds, round -> Actions.NONE);
        sends().forEach(send -> someSend.set(actions.round(send), send));
        int[] inOrder = IntStream.range(0, rounds)
                .map(someSend::get)
                .filter(send -> send != Actions.NONE)
                .toArray();
        for (int at = 0, reduction = -1; at < inOrder.length; at++) {
            int cohort = cohorts.of(inOrder[at]);
            if (reduction >= 0) {
                graph.link(cohorts.of(inOrder[reduction]), cohort);
            }
            if (trace.purposeOf(actions.message(inOrder[at])).isOfReduction()) {
                IntStream.range(reduction + 1, at).forEach(before -> graph.link(cohorts.of(inOrder[before]), cohort));
                reduction = at;
            }
        }
    }

    private IntStream sends() {
        return IntStream.range(0, trace.actions().count())
                .filter(action -> trace.actions().kind(action).sends());
    }
}
