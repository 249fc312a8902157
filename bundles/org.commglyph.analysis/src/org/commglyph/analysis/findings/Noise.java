package org.commglyph.analysis.findings;

import java.util.Locale;
import java.util.Optional;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.program.Operation;

/**
 * Ranks fall behind at random, and hold up the others.
 *
 * @param ratio the longest computing of a turn over its mean, over all turns
 */
record Noise(double ratio, String amount, Optional<Operation> awaited) implements Fact {

    static void find(Inquiry inquiry) {
        for (Losses losses : inquiry.losses) {
            PhaseCosts costs = losses.costs;
            long excess = Imbalance.inTurns(costs) - Imbalance.takenByDelays(inquiry, costs);
            if (!inquiry.trace.isCharm()
                    && !Imbalance.persists(costs)
                    && inquiry.isNotable(Math.min(excess, losses.waiting()))) {
                Finding.Where where = losses.mostAwaited()
                        .map(operation -> inquiry.at(costs, operation))
                        .orElseGet(() -> inquiry.at(losses, costs.busiestRank()));
                long cost = losses.takeWaiting(excess);
                inquiry.add(
                        new Noise(
                                1 + (double) excess / costs.breakdown().of(Account.COMPUTING),
                                inquiry.amount(cost),
                                where.operation()),
                        cost,
                        where);
            }
        }
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.NOISE;
    }

    @Override
    public String sentence() {
        return "The ranks wait" + awaited.map(operation -> " in " + operation).orElse("") + " for whichever is late: "
                + amount + ". It is another rank in each iteration" + ", and it computes "
                + String.format(Locale.ROOT, "%.1f", ratio) + " times as long as the mean.";
    }

    @Override
    public String advice() {
        return "With even work, that is system noise: pin the ranks to cores of their own, and synchronise less often.";
    }
}
