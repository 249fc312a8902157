package org.commglyph.analysis.steps;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.commglyph.trace.order.Digraph;
import org.commglyph.trace.store.Buckets;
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
    final Buckets operationsOfStage;

    /** How many sends or collectives each team has. */
    final IntColumn teamSizes;

    private final Agenda agenda;

    Plan(Agenda agenda, Contributions contributions, int families, Scratch scratch) {
        this.agenda = agenda;
        teamSizes = scratch.ints(families);
        Digraph graph = new Digraph(families, scratch);
        IntArrayList before = new IntArrayList();
        for (int operation = 0; operation < agenda.count(); operation++) {
            if (operation > 0 && agenda.rank(operation) != agenda.rank(operation - 1)) {
                before.clear();
            }
            follow(operation, before, graph);
        }
        contributions.link(graph);
        stages = graph.components();
        cohorts = Buckets.sort(families, stages.count(), stages::of, scratch);
        operationsOfStage = Buckets.sort(agenda.count(), stages.count(), this::stageOf, scratch);
    }

    private void follow(int operation, IntArrayList before, Digraph graph) {
        int cohort = agenda.cohort(operation);
        if (cohort == Agenda.NONE) {
            for (int index = 0; index < agenda.partnerCount(operation); index++) {
                before.add(agenda.cohort(agenda.partner(operation, index)));
            }
            return;
        }
        while (!before.isEmpty()) {
            graph.link(before.popInt(), cohort);
        }
        before.add(cohort);
        teamSizes.increase(agenda.team(operation), 1);
    }

    /** Negative for a receive. */
    int stageOf(int operation) {
        int cohort = agenda.cohort(operation);
        return cohort < 0 ? cohort : stages.of(cohort);
    }
}
