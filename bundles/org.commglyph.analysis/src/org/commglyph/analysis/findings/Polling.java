package org.commglyph.analysis.findings;

import java.util.Optional;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.delays.Place;
import org.commglyph.analysis.program.Operation;
import org.commglyph.trace.Calls;

/**
 * The ranks ask again and again whether something has come.
 *
 * @param longest a sentence on the longest wait, or nothing
 */
record Polling(String amount, Optional<Place> place, Optional<Operation> operation, String longest) implements Fact {

    static void find(Inquiry inquiry) {
        if (inquiry.isNotable(inquiry.open(Account.POLLING))) {
            Optional<Accounts.Share> most = inquiry.accounts.largestIn(Account.POLLING);
            Finding.Where where = inquiry.at(most.map(Accounts.Share::call).orElse(Calls.NONE));
            long cost = inquiry.takeAll(Account.POLLING);
            String longest = where.operation()
                    .flatMap(operation -> {
                        PhaseCosts home = inquiry.homeOf(operation, Account.POLLING);
                        return home.worstWaitIn(home.of(operation));
                    })
                    .filter(worst -> inquiry.isGoodPart(worst, cost))
                    .map(inquiry::describe)
                    .orElse("");
            inquiry.add(
                    new Polling(inquiry.amount(cost), most.map(Accounts.Share::place), where.operation(), longest),
                    cost,
                    where);
        }
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.POLLING;
    }

    @Override
    public String sentence() {
        return "The ranks poll for " + amount
                + place.map(most -> ", most in " + most).orElse("")
                + operation.map(own -> " for " + own).orElse("") + "." + longest;
    }

    @Override
    public String advice() {
        return "Block in MPI_Waitany or MPI_Waitsome when there is nothing else to do, and poll less often.";
    }
}
