package org.commglyph.analysis.findings;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.delays.Work;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Periods;
import org.commglyph.trace.text.Words;

/**
 * In some iterations one rank, always the same, computes much longer than the others, as for a checkpoint.
 *
 * @param period how far apart they are, if evenly; else 0
 * @param lead its mean lead over the mean rank there
 * @param rare an operation that happens only about then
 * @param when "3 iterations", or their numbers if they are few
 * @param work where it computes then
 */
record LoneWork(
        int rank, String when, Optional<Work.Part> work, int period, long lead, Optional<Operation> rare, String amount)
        implements Fact {
    /** Its lead is at least this share of the median iteration, so many times or more. */
    private static final double LONG = 0.5;

    private static final int FEWEST = 3;
    private static final int MOST_NAMED = 5;

    static void find(Inquiry inquiry) {
        inquiry.costs.ofMainLoop().filter(any -> !inquiry.trace.isCharm()).ifPresent(costs -> {
            Breakdown usual = costs.typical();
            int[] turns = IntStream.range(0, costs.turns())
                    .filter(turn -> costs.breakdown(turn).imbalance() - usual.imbalance() >= LONG * usual.total())
                    .toArray();
            long excess = IntStream.of(turns)
                    .mapToLong(turn -> costs.breakdown(turn).imbalance())
                    .sum();
            Losses losses = inquiry.lossesIn(costs);
            if (turns.length >= FEWEST
                    && IntStream.of(turns).map(costs::leaderOf).distinct().count() == 1
                    && turns[turns.length - 1] - turns[0] >= 2 * (turns.length - 1)
                    && inquiry.isNotable(Math.min(excess, losses.waiting()))) {
                int rank = costs.leaderOf(turns[0]);
                Optional<Work.Part> work =
                        inquiry.excessOf(rank, costs).filter(part -> part.name().startsWith("in "));
                Finding.Where where = inquiry.at(inquiry.delays.callAt(rank, costs.startOf(turns[0]) + 1))
                        .withSources(work.map(Work.Part::sources).orElse(List.of()));
                String when = turns.length > MOST_NAMED
                        ? Words.count(turns.length, "iteration")
                        : "iterations "
                                + Words.stretches(IntStream.of(turns)
                                        .map(costs::iterationOf)
                                        .boxed()
                                        .toList());
                long cost = losses.takeWaiting(excess);
                inquiry.add(
                        new LoneWork(
                                rank,
                                when,
                                work,
                                Periods.of(turns),
                                excess / usual.ranks() / turns.length,
                                rareAt(inquiry, costs, turns),
                                inquiry.amount(cost)),
                        cost,
                        where);
            }
        });
    }

    private static Optional<Operation> rareAt(Inquiry inquiry, PhaseCosts costs, int[] turns) {
        return inquiry.structure.operations().stream()
                .filter(each -> IntStream.range(0, costs.turns())
                                        .filter(turn -> costs.timesIn(turn, each) > 0)
                                        .count()
                                <= turns.length + 1L
                        && IntStream.of(turns)
                                .allMatch(turn ->
                                        costs.timesIn(turn, each) + costs.timesIn(Math.max(0, turn - 1), each) > 0))
                .findFirst();
    }

    @Override
    public Finding.Type type() {
        return period > 0 ? Finding.Type.PERIODIC_COST : Finding.Type.LONG_ITERATIONS;
    }

    @Override
    public String sentence() {
        return (period > 0 ? "Every " + Words.ordinal(period) + " iteration" : "In " + when)
                + " rank " + rank + " computes " + Words.duration(lead) + " longer than the mean"
                + work.map(part -> " " + part.name()).orElse("")
                + rare.map(operation -> ", next to " + operation).orElse("") + ". The others wait " + amount
                + " for that.";
    }

    @Override
    public String advice() {
        return "Spread that work, give it a rank or a thread of its own, or do it less often.";
    }
}
