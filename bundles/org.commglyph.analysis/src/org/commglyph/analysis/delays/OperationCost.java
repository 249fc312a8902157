package org.commglyph.analysis.delays;

import java.util.Arrays;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;

/** What an operation costs in some phases, summed over the ranks. */
public final class OperationCost {
    /** What is summed besides the accounts. */
    enum Sum {
        OVERLAPPED,
        PASSED_ON,
        CALLS_IN_A_ROW,
        NANOS_IN_A_ROW,
        COMPUTING_IN_A_ROW,
        MESSAGES,
        UNSIZED
    }

    /**
     * The accounts and the sums come first. Then follow the longest stretch and its call, the longest wait and its row
     * in {@link Waits}, and the bytes. The call, the row and the bytes count from 1, so that 0 stands for none.
     */
    private static final int SUMS = Account.ALL.size();

    private static final int LONGEST = SUMS + Sum.values().length;
    private static final int WORST = LONGEST + 2;
    private static final int BYTES = WORST + 2;
    static final int FIGURES = BYTES + 1;

    private final long[] figures;
    private final int first;

    /** Its figures lie in an array from {@code first} on. */
    OperationCost(long[] figures, int first) {
        this.figures = figures;
        this.first = first;
    }

    private long get(int figure) {
        return figures[first + figure];
    }

    private long get(Sum sum) {
        return get(SUMS + sum.ordinal());
    }

    void add(Sum sum, long amount) {
        figures[first + SUMS + sum.ordinal()] += amount;
    }

    void addStretch(Account account, int call, long nanos) {
        figures[first + account.ordinal()] += nanos;
        raise(LONGEST, nanos, call + 1);
    }

    void addWait(int row, long nanos) {
        raise(WORST, nanos, row + 1);
    }

    /** Of equals the first counts. */
    private void raise(int figure, long nanos, long holder) {
        if (nanos > get(figure)) {
            figures[first + figure] = nanos;
            figures[first + figure + 1] = holder;
        }
    }

    void addBytes(long bytes) {
        figures[first + BYTES] = Messages.addSizes(bytes(), bytes) + 1;
    }

    void addAll(OperationCost other) {
        for (int figure = 0; figure < LONGEST; figure++) {
            figures[first + figure] += other.get(figure);
        }
        raise(LONGEST, other.get(LONGEST), other.get(LONGEST + 1));
        raise(WORST, other.get(WORST), other.get(WORST + 1));
        addBytes(other.bytes());
    }

    public long of(Account account) {
        return get(account.ordinal());
    }

    /** All the time in its calls, but for the tracer's. */
    public long time() {
        return Arrays.stream(figures, first, first + SUMS).sum() - of(Account.TRACER);
    }

    /** Polling is waiting too. */
    public long waiting() {
        return of(Account.WAITING) + of(Account.POLLING);
    }

    /** Its call with the longest stretch, or {@link Calls#NONE}. */
    public int longestCall() {
        return (int) get(LONGEST + 1) - 1;
    }

    /** The row in {@link Waits} of its longest wait; negative if there is none. */
    int worstWait() {
        return (int) get(WORST + 1) - 1;
    }

    /** The computing between the start of its messages and the wait for them. */
    public long overlapped() {
        return get(Sum.OVERLAPPED);
    }

    /** The computing between a receive and the next send, for which a pipeline must wait. */
    public long passedOn() {
        return get(Sum.PASSED_ON);
    }

    /** Of a reduction, the calls that come straight after another reduction. */
    public long callsInARow() {
        return get(Sum.CALLS_IN_A_ROW);
    }

    /** The time in which those move data. */
    public long nanosInARow() {
        return get(Sum.NANOS_IN_A_ROW);
    }

    /** The computing between those and the reductions before them. */
    public long computingInARow() {
        return get(Sum.COMPUTING_IN_A_ROW);
    }

    public long messages() {
        return get(Sum.MESSAGES);
    }

    /** The messages whose sizes are not known. */
    public long unsized() {
        return get(Sum.UNSIZED);
    }

    /** The sum of the known sizes, or {@link Messages#UNKNOWN_SIZE}. */
    public long bytes() {
        return get(BYTES) - 1;
    }
}
