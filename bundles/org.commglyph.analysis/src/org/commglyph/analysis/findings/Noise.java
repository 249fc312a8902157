package org.commglyph.analysis.findings;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.program.Operation;
import org.commglyph.trace.text.Words;

/**
 * Ranks fall behind at random. It has all the waiting of a loop, if their excess in each turn is half of that.
 *
 * @param excess by what share the longest computing of a turn exceeds its mean, over all turns
 */
record Noise(double excess, String amount, Optional<Operation> awaited) implements Fact {

    /** The share of the waiting in which the awaited rank computes. */
    private static final double MOSTLY = 0.75;

    static void find(Inquiry inquiry) {
        List<Losses> noisy = inquiry.losses.stream()
                .filter(losses -> !inquiry.trace.isCharm()
                        && Imbalance.isScattered(losses.costs)
                        && 2 * excessIn(inquiry, losses.costs) >= losses.waiting()
                        && losses.mostAwaited().stream()
                                .allMatch(operation -> inquiry.blame.computingBehind(operation) >= MOSTLY))
                .toList();
        if (inquiry.isNotable(noisy.stream().mapToLong(Losses::waiting).sum())) {
            Losses most = Collections.max(noisy, Comparator.comparingLong(Losses::waiting));
            Finding.Where where = most.mostAwaited()
                    .map(operation -> inquiry.at(most.costs, operation))
                    .orElseGet(() -> inquiry.at(most, most.costs.busiestRank()));
            long cost = noisy.stream()
                    .mapToLong(losses -> losses.takeWaiting(Long.MAX_VALUE))
                    .sum();
            inquiry.add(
                    new Noise(
                            (double) excessIn(inquiry, most.costs)
                                    / most.costs.breakdown().of(Account.COMPUTING),
                            inquiry.amount(cost),
                            where.operation()),
                    cost,
                    where);
        }
    }

    private static long excessIn(Inquiry inquiry, PhaseCosts costs) {
        return Imbalance.inTurns(costs) - Imbalance.takenByDelays(inquiry, costs);
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.NOISE;
    }

    @Override
    public String sentence() {
        return "The ranks wait " + amount
                + awaited.map(operation -> ", most in " + operation + ",").orElse("")
                + " for whichever is late. That is another rank in each iteration, and it computes "
                + Words.percent(excess) + " longer than the mean.";
    }

    @Override
    public String advice() {
        return "With even work, that is system noise: pin the ranks to cores of their own, and synchronise less often.";
    }
}
