package org.commglyph.analysis.delays;

import java.util.function.IntUnaryOperator;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;
import org.commglyph.trace.store.LongColumn;

/**
 * The dependencies that come after their calls may have begun to wait, in no order of the calls.
 *
 * @param reasons their ids in the {@link Dependencies}
 * @param arrivals when the awaited calls set to work
 */
record Latecomers(IntColumn calls, IntColumn reasons, LongColumn arrivals) {
    Latecomers(Kept kept) {
        this(kept.ints("call"), kept.ints("reason"), kept.longs("arrival"));
    }

    void add(int call, int reason, long arrival) {
        calls.add(call);
        reasons.add(reason);
        arrivals.add(arrival);
    }

    /** {@code ids} gives each of the other's dependencies its id here. */
    void addAll(Latecomers other, IntUnaryOperator ids) {
        calls.addAll(other.calls);
        reasons.addAll(other.reasons, ids);
        arrivals.addAll(other.arrivals);
    }
}
