package org.commglyph.tmf;

import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.core.trace.indexer.ITmfPersistentlyIndexable;
import org.eclipse.tracecompass.tmf.core.trace.indexer.ITmfTraceIndexer;
import org.eclipse.tracecompass.tmf.core.trace.location.ITmfLocation;
import org.eclipse.tracecompass.tmf.core.trace.location.TmfLongLocation;

/**
 * A trace that has no events until it is loaded, and then finds any by its number. Trace Compass makes no pass over it.
 */
public abstract class LoadedTrace extends TmfTrace implements ITmfPersistentlyIndexable {
    private long nextEvent;

    /** None until it is loaded. */
    abstract long eventsBefore(long time);

    /** The index is below the number of events. */
    abstract Optional<ITmfEvent> eventAt(long index);

    final synchronized void setLoaded(long events, long start, long end) {
        setNbEvents(events);
        setTimeRange(new TmfTimeRange(TmfTimestamp.fromNanos(start), TmfTimestamp.fromNanos(end)));
    }

    /** Tells the views of the events, and shows all of them. */
    final void announce() {
        TmfTimeRange range = getTimeRange();
        TmfTimeRange start = new TmfTimeRange(range.getStartTime(), range.getStartTime());
        TmfTraceManager.getInstance().updateTraceContext(this, context -> context.setSelection(start));
        broadcast(new TmfTraceUpdatedSignal(this, this, range, getNbEvents()));
        broadcast(new TmfWindowRangeUpdatedSignal(this, range, this));
    }

    /** Tells the views of further events. A window that showed the end goes on showing it. */
    final void announceGrowth(TmfTimeRange before) {
        TmfTimeRange range = getTimeRange();
        TmfTimeRange window =
                TmfTraceManager.getInstance().getTraceContext(this).getWindowRange();
        broadcast(new TmfTraceUpdatedSignal(this, this, range, getNbEvents()));
        long gain = range.getEndTime().toNanos() - before.getEndTime().toNanos();
        if (gain < 0 || window.contains(before)) {
            broadcast(new TmfWindowRangeUpdatedSignal(this, range, this));
        } else if (window.contains(before.getEndTime())) {
            broadcast(new TmfWindowRangeUpdatedSignal(
                    this,
                    new TmfTimeRange(
                            TmfTimestamp.fromNanos(window.getStartTime().toNanos() + gain), range.getEndTime()),
                    this));
        }
    }

    @Override
    protected ITmfTraceIndexer createIndexer(int interval) {
        return new StoreIndexer(this::eventsBefore, index -> seekEvent(new TmfLongLocation(index)));
    }

    /** With none, Trace Compass keeps no index of its own. */
    @Override
    public int getCheckpointSize() {
        return 0;
    }

    /** The one public way to give an experiment its traces' locations. */
    @Override
    public ITmfLocation restoreLocation(@Nullable ByteBuffer bytes) {
        return new TmfLongLocation(Objects.requireNonNull(bytes).getLong());
    }

    @Override
    public synchronized ITmfLocation getCurrentLocation() {
        return new TmfLongLocation(nextEvent);
    }

    @Override
    public double getLocationRatio(@Nullable ITmfLocation location) {
        return (double) index(location) / Math.max(1, getNbEvents());
    }

    @Override
    public ITmfContext seekEvent(@Nullable ITmfLocation location) {
        return new TmfContext(new TmfLongLocation(index(location)), index(location));
    }

    @Override
    public ITmfContext seekEvent(double ratio) {
        return seekEvent(new TmfLongLocation((long) (ratio * getNbEvents())));
    }

    @Override
    public synchronized @Nullable ITmfEvent parseEvent(@Nullable ITmfContext context) {
        ITmfLocation location = context == null ? null : context.getLocation();
        Optional<ITmfEvent> event =
                location == null || index(location) >= getNbEvents() ? Optional.empty() : eventAt(index(location));
        if (event.isEmpty()) {
            return null;
        }
        nextEvent = index(location) + 1;
        return event.get();
    }

    private static long index(@Nullable ITmfLocation location) {
        return location instanceof TmfLongLocation place ? place.getLocationInfo() : 0;
    }
}
