package org.commglyph.analysis.findings;

import java.util.Optional;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.program.Operation;
import org.commglyph.trace.text.Words;

/** Reductions with next to no computing between them. */
record ReductionsInARow(Operation operation, double perRank, String amount) implements Fact {
    /** The computing between them is at most this share of all. */
    private static final double NEXT_TO_NONE = 0.02;

    /** And at most so many nanoseconds each time. */
    private static final long BRIEF = 5_000;

    static void find(Inquiry inquiry) {
        for (Operation operation : inquiry.structure.operations()) {
            long calls = inquiry.costs.sum(operation, OperationCost::callsInARow);
            long between = inquiry.costs.sum(operation, OperationCost::computingInARow);
            // Reductions that do not block are waited for in a row, wherever they begin.
            if (operation.patterns().stream()
                            .noneMatch(each -> each.formula() instanceof Collective own && !own.blocks())
                    && inquiry.isNotable(inquiry.costs.sum(operation, OperationCost::nanosInARow))
                    && between <= BRIEF * calls
                    && between <= NEXT_TO_NONE * inquiry.accounts.of(Account.COMPUTING)) {
                long cost = inquiry.losses.stream()
                        .mapToLong(losses -> losses.take(
                                Optional.of(operation),
                                Account.MOVING_DATA,
                                losses.costs.of(operation).nanosInARow()))
                        .sum();
                inquiry.add(
                        new ReductionsInARow(
                                operation, (double) calls / inquiry.accounts.ranks(), inquiry.amount(cost)),
                        cost,
                        inquiry.at(inquiry.homeOf(operation, Account.MOVING_DATA), operation));
            }
        }
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.REDUCTIONS_IN_A_ROW;
    }

    @Override
    public String sentence() {
        return Words.capital(operation.toString()) + " comes straight after another reduction "
                + Words.times(Math.round(perRank)) + ", which takes " + amount + ".";
    }

    @Override
    public String advice() {
        return "If one does not need the other's result, reduce the values together in one array.";
    }
}
