package org.commglyph.analysis.findings;

import java.util.Comparator;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.program.Operation;

/**
 * Waiting in an operation that no other finding explains.
 *
 * @param isRest whether other findings have some of the operation's waiting
 * @param longest a sentence on the longest wait
 */
record Waiting(Operation operation, String during, String amount, boolean isRest, String longest) implements Fact {
    private static final int MOST = 3;

    static void find(Inquiry inquiry) {
        inquiry.structure.operations().stream()
                .filter(operation -> inquiry.isNotable(inquiry.open(operation, Account.WAITING)))
                .sorted(Comparator.comparingLong(operation -> -inquiry.open(operation, Account.WAITING)))
                .limit(MOST)
                .toList()
                .forEach(operation -> {
                    PhaseCosts home = inquiry.homeOf(operation, Account.WAITING);
                    long cost = inquiry.takeAll(operation, Account.WAITING);
                    boolean isRest = cost < 0.9 * inquiry.costs.sum(operation, own -> own.of(Account.WAITING));
                    inquiry.add(
                            new Waiting(
                                    operation,
                                    home.phase().isMain() ? "" : inquiry.in(home),
                                    inquiry.amount(cost),
                                    isRest,
                                    isRest
                                            ? ""
                                            : home.worstWaitIn(home.of(operation))
                                                    .map(inquiry::describe)
                                                    .orElse("")),
                            cost,
                            inquiry.at(home, operation));
                });
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.WAITING;
    }

    @Override
    public String sentence() {
        return "In " + operation + during + " the ranks wait for " + (isRest ? "a further " : "") + amount
                + (isRest ? ", since they arrive at different times." : "." + longest);
    }

    @Override
    public String advice() {
        return switch (operation.kind()) {
            case HALO, UNSTRUCTURED_HALO ->
                "Start the exchange early, compute the interior meanwhile, or exchange several fields at once.";
            case MASTER_WORKER -> "Hand out larger tasks, or the next one before it is asked for.";
            case BARRIER -> "Remove the barrier, unless a clock or a file needs it.";
            case REDUCTION, BROADCAST, GATHER, SCATTER -> "Do other work while it is under way, or do it less often.";
            default -> "Post it earlier and wait for it later, or even out the work before it.";
        };
    }
}
