package org.commglyph.analysis.steps;

import java.io.Serializable;
import java.util.stream.IntStream;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.order.Families;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * The calls of MPI collectives, sorted into acts. The calls of a function that begin on one step are one act, also on
 * several communicators.
 */
public final class Collectives implements Serializable {
    private final Buckets actionsOfAct;
    private final IntColumn actions;

    Collectives(Trace trace, Steps steps, Families families, Scratch scratch, Scratch temporary) {
        Actions all = trace.actions();
        actions = scratch.ints();
        IntColumn firstSteps = temporary.ints(families.count(), family -> Integer.MAX_VALUE);
        for (int action = 0; action < all.count(); action++) {
            if (all.kind(action) == Program.Kind.COLLECTIVE) {
                actions.add(action);
                int family = families.of(action);
                firstSteps.set(family, Math.min(firstSteps.get(family), steps.ofAction(action)));
            }
        }
        PairIds acts = new PairIds();
        IntColumn actOf = temporary.ints(
                actions.size(),
                each -> acts.idOf(
                        firstSteps.get(families.of(actions.get(each))),
                        trace.definitions().functionOf(all.path(actions.get(each)))));
        actionsOfAct = Buckets.sort(actions.size(), acts.size(), actOf::get, scratch);
    }

    public int count() {
        return actionsOfAct.keys();
    }

    /** An act's actions, in the order of their ranks. */
    public int[] actions(int act) {
        return IntStream.of(actionsOfAct.toArray(act)).map(actions::get).toArray();
    }
}
