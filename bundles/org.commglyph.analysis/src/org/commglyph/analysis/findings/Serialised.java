package org.commglyph.analysis.findings;

import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.OperationKind;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.text.Words;

/** Blocking calls make ranks wait in turn, in an operation that need not. */
record Serialised(Operation operation, int chain, String amount) implements Fact {
    /** Even/odd code has chains of two. */
    private static final int SHORTEST_CHAIN = 4;

    static void find(Inquiry inquiry) {
        for (Operation operation : inquiry.structure.operations()) {
            boolean isOrderedByItsData = operation.kind() == OperationKind.WAVEFRONT
                            && Threshold.VASTLY * inquiry.costs.sum(operation, OperationCost::passedOn)
                                    > inquiry.accounts.of(Account.COMPUTING)
                                            / inquiry.structure.operations().size()
                    || operation.kind().isRooted()
                    || operation.kind() == OperationKind.MASTER_WORKER;
            if (!isOrderedByItsData && inquiry.isNotable(inquiry.open(operation, Account.WAITING))) {
                PhaseCosts home = inquiry.homeOf(operation, Account.WAITING);
                int chain = home.worstWaitIn(home.of(operation))
                        .map(worst -> inquiry.delays.waits().chainIn(worst.occurrence()))
                        .orElse(0);
                // A rank that computes longer makes a chain too, but stands at its end.
                if (chain >= SHORTEST_CHAIN && inquiry.blame.computingBehind(operation) < Threshold.MOST) {
                    // Those at the chain's start wait for its end in what follows.
                    long own = inquiry.takeAll(operation, Account.WAITING);
                    long cost = own
                            + inquiry.lossesIn(home)
                                    .take(inquiry.structure.successorOf(operation), Account.WAITING, own);
                    inquiry.add(
                            new Serialised(operation, chain, inquiry.amount(cost)), cost, inquiry.at(home, operation));
                }
            }
        }
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.SERIALISED;
    }

    @Override
    public String sentence() {
        return Words.capital(operation.toString()) + " is serialised by blocking calls: up to " + Words.count(chain)
                + " ranks wait in turn, each for the one before. That costs " + amount + ".";
    }

    @Override
    public String advice() {
        return "Post all receives and sends first, and then wait for them together.";
    }
}
