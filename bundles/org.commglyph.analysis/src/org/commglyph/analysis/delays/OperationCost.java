package org.commglyph.analysis.delays;

import java.util.stream.LongStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;

/** What an operation costs in some phases, summed over the ranks. */
public final class OperationCost {
    final long[] nanos = new long[Account.ALL.size()];

    /**
     * Its call with the longest stretch, and the row in {@link Waits} of its longest wait; negative if there is none.
     */
    int longestCall = Calls.NONE;

    long longestStretch;
    int worstWait = -1;
    long worstNanos;

    long overlapped;
    long passedOn;
    long callsInARow;
    long nanosInARow;
    long computingInARow;

    long messages;
    long unsized;
    long bytes = Messages.UNKNOWN_SIZE;

    public long of(Account account) {
        return nanos[account.ordinal()];
    }

    /** All the time in its calls, but for the tracer's. */
    public long time() {
        return LongStream.of(nanos).sum() - of(Account.TRACER);
    }

    /** Polling is waiting too. */
    public long waiting() {
        return of(Account.WAITING) + of(Account.POLLING);
    }

    public int longestCall() {
        return longestCall;
    }

    /** The computing between the start of its messages and the wait for them. */
    public long overlapped() {
        return overlapped;
    }

    /** The computing between a receive and the next send, for which a pipeline must wait. */
    public long passedOn() {
        return passedOn;
    }

    /** Of a reduction, the calls that come straight after another reduction. */
    public long callsInARow() {
        return callsInARow;
    }

    /** The time in which those move data. */
    public long nanosInARow() {
        return nanosInARow;
    }

    /** The computing between those and the reductions before them. */
    public long computingInARow() {
        return computingInARow;
    }

    public long messages() {
        return messages;
    }

    /** The messages whose sizes are not known. */
    public long unsized() {
        return unsized;
    }

    /** The sum of the known sizes, or {@link Messages#UNKNOWN_SIZE}. */
    public long bytes() {
        return bytes;
    }
}
