package org.commglyph.analysis.findings;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.program.Operation;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Messages;
import org.commglyph.trace.text.Words;

/** Messages take longer than any network would. That is how ranks look that wait for a core within MPI. */
record SharedCores(String amount, long messages, long bytes, Operation most) implements Fact {
    /** No cluster's network takes more nanoseconds for each of many messages, and for each byte. */
    private static final double SLOWEST_LATENCY = 500_000;

    private static final double SLOWEST_BYTE = 100;
    private static final int MANY = 100;

    static void find(Inquiry inquiry) {
        List<Operation> sending = inquiry.structure.operations().stream()
                .filter(each -> !each.isCollective())
                .toList();
        ToLongFunction<ToLongFunction<OperationCost>> sum = figure -> sending.stream()
                .mapToLong(each -> inquiry.costs.sum(each, figure))
                .reduce(0, Messages::addSizes);
        long messages = sum.applyAsLong(OperationCost::messages);
        long bytes = sum.applyAsLong(OperationCost::bytes);
        long moving = sum.applyAsLong(cost -> cost.of(Account.MOVING_DATA));
        if (!inquiry.trace.habits().contains(Habit.SIMULATES)
                && inquiry.trace.summary().bytes() >= 0
                && messages >= MANY
                && moving > SLOWEST_LATENCY * messages + SLOWEST_BYTE * bytes
                && inquiry.isNotable(moving)) {
            Operation most =
                    Collections.max(sending, Comparator.comparingLong(each -> inquiry.open(each, Account.MOVING_DATA)));
            long cost = 0;
            for (Operation operation : inquiry.structure.operations()) {
                // Those that wait for such a rank lose their time to it too.
                double share = 1 - inquiry.blame.computingBehind(operation);
                cost += inquiry.takeAll(operation, Account.MOVING_DATA)
                        + inquiry.losses.stream()
                                .mapToLong(losses -> losses.take(Optional.of(operation), Account.WAITING, (long)
                                        (share * losses.in(operation, Account.WAITING))))
                                .sum();
            }
            inquiry.add(
                    new SharedCores(inquiry.amount(cost), messages, bytes, most),
                    cost,
                    inquiry.at(inquiry.homeOf(most, Account.MOVING_DATA), most));
        }
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.TRANSFER;
    }

    @Override
    public String sentence() {
        return "The ranks move data, or wait for those that do, for " + amount + ", most in " + most + ". For "
                + Words.count(messages, "message") + " and " + Words.bytes(bytes)
                + " that is more than a network needs, so ranks may be waiting for a core.";
    }

    @Override
    public String advice() {
        return "Give each rank a core of its own, and record again.";
    }
}
