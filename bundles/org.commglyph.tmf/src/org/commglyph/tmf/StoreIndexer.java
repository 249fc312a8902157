package org.commglyph.tmf;

import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.tracecompass.tmf.core.timestamp.ITmfTimestamp;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.indexer.ITmfTraceIndexer;

/**
 * Seeks through the store, so that Trace Compass makes no pass over the events for an index of its own.
 *
 * @param before the number of events before a time
 * @param seek goes to an event, or to an earlier one
 */
record StoreIndexer(LongUnaryOperator before, LongFunction<ITmfContext> seek) implements ITmfTraceIndexer {
    @Override
    public void buildIndex(long offset, @Nullable TmfTimeRange range, boolean waitForCompletion) {
        // The analysis builds the store.
    }

    @Override
    public boolean isIndexing() {
        return false;
    }

    @Override
    public void updateIndex(@Nullable ITmfContext context, @Nullable ITmfTimestamp timestamp) {
        // The store is complete.
    }

    @Override
    public ITmfContext seekIndex(@Nullable ITmfTimestamp timestamp) {
        return seekIndex(timestamp == null ? 0 : before.applyAsLong(timestamp.toNanos()));
    }

    @Override
    public ITmfContext seekIndex(long rank) {
        return seek.apply(rank);
    }

    @Override
    public void dispose() {
        // The trace owns the store.
    }
}
