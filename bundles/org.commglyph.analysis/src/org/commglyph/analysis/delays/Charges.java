package org.commglyph.analysis.delays;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Kept;

/** What some ranks' time is charged to, in the turns of some {@link PhaseCosts}. */
final class Charges {
    /** By turn, and within that by account. */
    final long[] byTurn;

    /** By operation, and last for the calls that serve none. */
    final OperationCost[] operations;

    /** By {@linkplain Work#keyOf key}. */
    final long[] work;

    private final long[] waitingAtEnd;

    Charges(int turns, int operationCount, int keys, Kept kept) {
        byTurn = kept.longArray("byTurn", turns * Account.ALL.size());
        work = kept.longArray("work", keys);
        waitingAtEnd = kept.longArray("waitingAtEnd", 1);
        long[] figures = kept.longArray("operations", (operationCount + 1) * OperationCost.FIGURES);
        operations = IntStream.rangeClosed(0, operationCount)
                .mapToObj(index -> new OperationCost(figures, index * OperationCost.FIGURES))
                .toArray(OperationCost[]::new);
    }

    /** How many sums it has. */
    long size() {
        return (long) byTurn.length + work.length + operations.length * OperationCost.FIGURES;
    }

    OperationCost ofOtherCalls() {
        return operations[operations.length - 1];
    }

    void addWaitingAtEnd(long nanos) {
        waitingAtEnd[0] += nanos;
    }

    long waitingAtEnd() {
        return waitingAtEnd[0];
    }

    /** Those of later ranks. */
    void addAll(Charges other) {
        Arrays.setAll(byTurn, at -> byTurn[at] + other.byTurn[at]);
        Arrays.setAll(work, key -> work[key] + other.work[key]);
        IntStream.range(0, operations.length).forEach(index -> operations[index].addAll(other.operations[index]));
        addWaitingAtEnd(other.waitingAtEnd());
    }
}
