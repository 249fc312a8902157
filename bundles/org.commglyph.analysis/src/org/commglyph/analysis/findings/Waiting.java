package org.commglyph.analysis.findings;

import java.util.Comparator;
import java.util.Optional;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.program.Operation;
import org.commglyph.trace.Threshold;

/**
 * Waiting in an operation that no other finding explains.
 *
 * @param isRest whether other findings have some of the operation's waiting
 * @param meanwhile what the awaited ranks mostly do
 * @param longest a sentence on the longest wait, if that is a good part of all
 */
record Waiting(
        Operation operation, String during, String amount, boolean isRest, Optional<String> meanwhile, String longest)
        implements Fact {
    private static final int MOST = 3;

    static void find(Inquiry inquiry) {
        inquiry.structure.operations().stream()
                .filter(operation -> inquiry.isNotable(inquiry.open(operation, Account.WAITING)
                        / (isRest(inquiry, operation, inquiry.open(operation, Account.WAITING)) ? 2 : 1)))
                .sorted(Comparator.comparingLong(operation -> -inquiry.open(operation, Account.WAITING)))
                .limit(MOST)
                .toList()
                .forEach(operation -> {
                    PhaseCosts home = inquiry.homeOf(operation, Account.WAITING);
                    long cost = inquiry.takeAll(operation, Account.WAITING);
                    boolean isRest = isRest(inquiry, operation, cost);
                    String longest = home.worstWaitIn(home.of(operation))
                            .filter(worst -> !isRest && inquiry.isGoodPart(worst, cost))
                            .map(inquiry::describe)
                            .orElse("");
                    inquiry.add(
                            new Waiting(
                                    operation,
                                    inquiry.whereMost(operation, Account.WAITING),
                                    inquiry.amount(cost),
                                    isRest,
                                    inquiry.blame.mostBehind(operation).filter(any -> longest.isEmpty()),
                                    longest),
                            cost,
                            inquiry.at(home, operation));
                });
    }

    private static boolean isRest(Inquiry inquiry, Operation operation, long open) {
        return open < Threshold.NEARLY_ALL * inquiry.costs.sum(operation, own -> own.of(Account.WAITING));
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.WAITING;
    }

    @Override
    public String sentence() {
        return "In " + operation + during + " the ranks wait " + amount
                + (isRest ? " that no other finding explains" : "")
                + meanwhile.map(clause -> ", mostly for ranks that " + clause).orElse("") + "." + longest;
    }

    @Override
    public String advice() {
        return switch (operation.kind()) {
            case HALO, UNSTRUCTURED_HALO ->
                "Start the exchange early, compute the interior meanwhile, or exchange several fields at once.";
            case MASTER_WORKER -> "Hand out larger tasks, or the next one before it is asked for.";
            case HAND_OVER -> "Give the awaited side more ranks, or do other work until it answers.";
            case BARRIER -> "Remove the barrier, unless a clock or a file needs it.";
            case REDUCTION, BROADCAST, GATHER, SCATTER -> "Do other work while it is under way, or do it less often.";
            default -> "Post it earlier and wait for it later, or even out the work before it.";
        };
    }
}
