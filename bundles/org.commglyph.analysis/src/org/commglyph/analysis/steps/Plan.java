package org.commglyph.analysis.steps;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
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
    /** The sends or collectives of each team. */
    final Buckets operationsOfTeam;
    /** For each send or collective; negative for a receive. */
    final IntColumn teamOf;

    final IntColumn cohortOf;
    final IntColumn rankOf;

    Plan(Trace trace, Operations operations, Cohorts united, int families, Scratch scratch) {
        int count = operations.count();
        teamOf = scratch.ints(
                count,
                operation -> operations.kind(operation) == Program.Kind.RECEIVE
                        ? -1
                        : united.team(operations.firstAction(operation)));
        cohortOf = scratch.ints(
                count, operation -> teamOf.get(operation) < 0 ? -1 : united.of(operations.firstAction(operation)));
        rankOf = scratch.ints(count);
        Digraph graph = new Digraph(families, scratch);
        IntArrayList before = new IntArrayList();
        IntConsumer received = message -> {
            int send = operations.of(trace.messages().send(message));
            if (send != Operations.NONE) {
                before.add(cohortOf.get(send));
            }
        };
        for (int rank = 0; rank < trace.ranks(); rank++) {
            before.clear();
            for (int operation = operations.first(rank), end = operations.first(rank + 1);
                    operation < end;
                    operation++) {
                rankOf.set(operation, rank);
                int cohort = cohortOf.get(operation);
                if (cohort < 0) {
                    operations.forEachMessage(operation, received);
                    continue;
                }
                while (!before.isEmpty()) {
                    graph.link(before.popInt(), cohort);
                }
                before.add(cohort);
            }
        }
        stages = graph.components();
        cohorts = Buckets.sort(families, stages.count(), stages::of, scratch);
        operationsOfStage = Buckets.sort(count, stages.count(), this::stageOf, scratch);
        operationsOfTeam = Buckets.sort(count, families, teamOf::get, scratch);
    }

    /** Negative for a receive. */
    int stageOf(int operation) {
        int cohort = cohortOf.get(operation);
        return cohort < 0 ? cohort : stages.of(cohort);
    }
}
