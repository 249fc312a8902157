package org.commglyph.analysis.findings;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.program.Operation;

/** The lost time of a phase that no finding has taken yet. Since rules take from here, no second counts twice. */
final class Losses {
    private static final List<Account> WAITS = List.of(Account.WAITING, Account.POLLING);

    final PhaseCosts costs;

    private final List<Operation> operations;

    /** By account, and by operation; the last is for the calls that serve none. */
    private final long[][] open = new long[Account.ALL.size()][];

    private long atEnd;

    Losses(PhaseCosts costs, List<Operation> operations) {
        this.costs = costs;
        this.operations = operations;
        Breakdown breakdown = costs.breakdown();
        atEnd = costs.waitingAtEnd();
        for (Account account : Account.ALL) {
            long[] own = LongStream.concat(
                            operations.stream().mapToLong(each -> costs.of(each).of(account)), LongStream.of(0))
                    .toArray();

            own[operations.size()] = Math.max(
                    0, breakdown.of(account) - LongStream.of(own).sum() - (account == Account.WAITING ? atEnd : 0));
            open[account.ordinal()] = own;
        }
    }

    private int slotOf(Optional<Operation> operation) {
        return operation.map(Operation::index).orElse(operations.size());
    }

    long in(Operation operation, Account account) {
        return open[account.ordinal()][operation.index()];
    }

    /** Without the waiting at the end. */
    long in(Account account) {
        return LongStream.of(open[account.ordinal()]).sum();
    }

    /** Waiting and polling in any call, and at the end. */
    long waiting() {
        return atEnd + WAITS.stream().mapToLong(this::in).sum();
    }

    /** The operation with most of that, if it has more than the end and the other calls. */
    Optional<Operation> mostAwaited() {
        IntToLongFunction waiting = slot -> WAITS.stream()
                .mapToLong(account -> open[account.ordinal()][slot])
                .sum();
        return operations.stream()
                .max(Comparator.comparingLong(each -> waiting.applyAsLong(each.index())))
                .filter(most ->
                        waiting.applyAsLong(most.index()) > Math.max(atEnd, waiting.applyAsLong(operations.size())));
    }

    /** Returns what it gets, which is at most what it asks for. */
    long take(Optional<Operation> operation, Account account, long nanos) {
        long taken = Math.min(nanos, open[account.ordinal()][slotOf(operation)]);
        open[account.ordinal()][slotOf(operation)] -= taken;
        return taken;
    }

    long takeAll(Operation operation, Account account) {
        return take(Optional.of(operation), account, Long.MAX_VALUE);
    }

    long takeAll(Account account) {
        long taken = in(account);
        Arrays.fill(open[account.ordinal()], 0);
        return taken;
    }

    long takeWaitingAtEnd(long nanos) {
        long taken = Math.min(nanos, atEnd);
        atEnd -= taken;
        return taken;
    }

    /** The same share of all the {@link #waiting}. */
    long takeWaiting(long nanos) {
        long before = waiting();
        double left = Math.max(0, 1 - (double) nanos / Math.max(1, before));
        atEnd = Math.round(atEnd * left);
        WAITS.stream()
                .map(account -> open[account.ordinal()])
                .forEach(own -> Arrays.setAll(own, slot -> Math.round(own[slot] * left)));
        return before - waiting();
    }
}
