package org.commglyph.order.steps;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Digraph;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/**
 * The order in which cohorts are scheduled. Cohort X precedes Y if a rank's next send or collective after sending or
 * receiving X is in Y. A stage is a strongly connected component of that graph: in regular code, a single cohort.
 */
final class Plan {
    final Digraph.Components stages;

    /** The cohorts of each stage. */
    final Buckets cohorts;

    /** The sends and collectives of each stage. */
    final Buckets movesOfStage;

    /** How many sends or collectives each batch has. */
    final IntColumn batchSizes;

    private final Agenda agenda;

    Plan(Agenda agenda, Contributions contributions, int families, Scratch scratch) {
        this.agenda = agenda;
        batchSizes = scratch.ints(families);
        Digraph graph = new Digraph(families, scratch);
        IntArrayList before = new IntArrayList();
        for (int move = 0; move < agenda.count(); move++) {
            if (move > 0 && agenda.rank(move) != agenda.rank(move - 1)) {
                before.clear();
            }
            follow(move, before, graph);
        }
        contributions.link(graph);
        stages = graph.components();
        cohorts = Buckets.sort(families, stages.count(), stages::of, scratch);
        movesOfStage = Buckets.sort(agenda.count(), stages.count(), this::stageOf, scratch);
    }

    private void follow(int move, IntArrayList before, Digraph graph) {
        int cohort = agenda.cohort(move);
        if (cohort == Agenda.NONE) {
            for (int index = 0; index < agenda.partnerCount(move); index++) {
                before.add(agenda.cohort(agenda.partner(move, index)));
            }
            return;
        }
        while (!before.isEmpty()) {
            graph.link(before.popInt(), cohort);
        }
        before.add(cohort);
        batchSizes.increase(agenda.batch(move), 1);
    }

    /** Negative for a receive. */
    int stageOf(int move) {
        int cohort = agenda.cohort(move);
        return cohort < 0 ? cohort : stages.of(cohort);
    }
}
