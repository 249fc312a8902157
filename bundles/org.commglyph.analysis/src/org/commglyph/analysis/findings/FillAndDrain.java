package org.commglyph.analysis.findings;

import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.OperationKind;
import org.commglyph.trace.text.Words;

/**
 * Ranks wait for a pipeline to reach them, and for it to end.
 *
 * @param depth the hops from a corner to the opposite one; 0 if there is no grid
 * @param after the operation in which they wait for its end
 */
record FillAndDrain(Operation sweep, int depth, String amount, Optional<Operation> after) implements Fact {

    static void find(Inquiry inquiry) {
        for (Operation sweep : inquiry.structure.operations()) {
            if (sweep.kind() == OperationKind.WAVEFRONT
                    && sweep.patterns().stream().anyMatch(each -> each.formula().kind() == Kind.WAVEFRONT)
                    && inquiry.isNotable(inquiry.open(sweep, Account.WAITING))) {
                PhaseCosts home = inquiry.homeOf(sweep, Account.WAITING);
                Losses losses = inquiry.lossesIn(home);
                Optional<Operation> after = inquiry.structure.successorOf(sweep);
                // What an even load would save is left to the rule for that.
                double share =
                        1 - Math.min(1, (double) Imbalance.excessIn(inquiry, home) / Math.max(1, losses.waiting()));
                long cost = Stream.concat(Stream.of(sweep), after.stream())
                        .mapToLong(each -> losses.take(
                                Optional.of(each), Account.WAITING, (long) (share * losses.in(each, Account.WAITING))))
                        .sum();
                int depth = inquiry.structure
                        .grid()
                        .map(grid -> IntStream.range(0, grid.axes())
                                .map(axis -> grid.length(axis) - 1)
                                .sum())
                        .orElse(0);
                if (cost > 0) {
                    inquiry.add(
                            new FillAndDrain(sweep, depth, inquiry.amount(cost), after), cost, inquiry.at(home, sweep));
                }
            }
        }
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.FILL_AND_DRAIN;
    }

    @Override
    public String sentence() {
        return Words.capital(sweep.toString()) + " fills and drains: ranks wait for its front"
                + (depth > 0 ? ", which crosses the grid in " + Words.count(depth, "hop") : "")
                + after.map(operation -> ", and for its end in " + operation).orElse("") + ". That is " + amount + ".";
    }

    @Override
    public String advice() {
        return "Cut the work into more and smaller chunks, or let several sweeps overlap.";
    }
}
