package org.commglyph.tmf;

import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.tracecompass.tmf.core.timestamp.ITmfTimestamp;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.indexer.ITmfTraceIndexer;
import org.eclipse.tracecompass.tmf.core.trace.location.TmfLongLocation;

/** Seeks through the store, so that Trace Compass makes no pass over the events for an index of its own. */
record StoreIndexer(ParallelTrace trace) implements ITmfTraceIndexer {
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
        return seekIndex(timestamp == null ? 0 : trace.eventsBefore(timestamp.toNanos()));
    }

    @Override
    public ITmfContext seekIndex(long rank) {
        return trace.seekEvent(new TmfLongLocation(rank));
    }

    @Override
    public void dispose() {
        // The trace owns the store.
    }
}
