package org.commglyph.tmf;

import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.StreamSupport;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.IJobFunction;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.tracecompass.common.core.math.SaturatedArithmetic;
import org.eclipse.tracecompass.tmf.core.analysis.IAnalysisModule;
import org.eclipse.tracecompass.tmf.core.component.ITmfEventProvider;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.project.model.ITmfPropertiesProvider;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.statistics.TmfStatisticsModule;
import org.eclipse.tracecompass.tmf.core.timestamp.ITmfTimestamp;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.core.trace.indexer.ITmfPersistentlyIndexable;
import org.eclipse.tracecompass.tmf.core.trace.indexer.ITmfTraceIndexer;
import org.eclipse.tracecompass.tmf.core.trace.location.ITmfLocation;
import org.eclipse.tracecompass.tmf.core.trace.location.TmfLongLocation;

/**
 * A trace that has no events until it is loaded, and then finds any by its number. Trace Compass makes no pass over it.
 * Its own clock is that of the store and of our views; Trace Compass's is that plus the user's time offset.
 */
public abstract class LoadedTrace extends TmfTrace implements ITmfPersistentlyIndexable, ITmfPropertiesProvider {
    private static final int POLL_MILLIS = 100;

    private final CountDownLatch announced = new CountDownLatch(1);
    private volatile boolean loaded;
    private volatile boolean disposed;
    private long nextEvent;

    LoadedTrace() {
        // A request that was served before the events came would find none, and its analysis would keep that.
        notifyPendingRequest(true);
    }

    /** Loads it as it would be without a view. */
    abstract void preload(Progress progress) throws TraceException;

    /** Of a time in its own clock; none until it is loaded. */
    abstract long countBefore(long time);

    /** The index is below the number of events. */
    abstract Optional<ITmfEvent> eventAt(long index);

    /** A time of its own clock in Trace Compass's. */
    public final ITmfTimestamp toShared(long time) {
        return TmfTimestamp.fromNanos(SaturatedArithmetic.add(time, offset()));
    }

    /** A time of Trace Compass's clock in its own. Both are in nanoseconds. */
    public final long toOwn(long shared) {
        return SaturatedArithmetic.add(shared, -offset());
    }

    private long offset() {
        return getTimestampTransform().transform(0);
    }

    final long eventsBefore(long shared) {
        return countBefore(toOwn(shared));
    }

    /** The times are in its own clock. {@code checksum} tells these events from others of the same file. */
    final synchronized void setLoaded(long events, long start, long end, long checksum) {
        setNbEvents(events);
        setTimeRange(new TmfTimeRange(toShared(start), toShared(end)));
        Histories.keepOnlyOf(
                List.of(events, start, end, checksum, offset()).toString(),
                Path.of(TmfTraceManager.getSupplementaryFileDir(this)));
        loaded = true;
    }

    public final boolean isLoaded() {
        return loaded;
    }

    /** Until the views know its range, since a time graph fails on rows that come before that. False if cancelled. */
    final boolean awaitLoading(IProgressMonitor monitor) {
        try {
            while (!announced.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (monitor.isCanceled()) {
                    return false;
                }
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Any experiment but ours indexes its traces' events as it opens, and cannot take in others later. */
    @Override
    public void setParent(@Nullable ITmfEventProvider experiment) {
        if (!(experiment instanceof ComparedRuns)) {
            preloadInJob();
        }
        super.setParent(experiment);
    }

    /** The job shows its progress and can be cancelled. Returns when it has ended. */
    private void preloadInJob() {
        Job job = Job.create("Reading " + getName(), (IJobFunction) monitor -> {
            try {
                preload(Monitors.shownBy(monitor));
                return Status.OK_STATUS;
            } catch (CancellationException | TraceException | UncheckedIOException e) {
                // Once the trace is open it is read again, and our views say what is wrong.
                return Status.CANCEL_STATUS;
            }
        });
        job.schedule();
        try {
            job.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The Statistics analysis takes the trace's start when it begins, so views do not see it before that is known. */
    @Override
    public Iterable<IAnalysisModule> getAnalysisModules() {
        return StreamSupport.stream(super.getAnalysisModules().spliterator(), false)
                .filter(module -> isLoaded() || disposed || !(module instanceof TmfStatisticsModule))
                .toList();
    }

    @Override
    public ITmfTimestamp getInitialRangeOffset() {
        return isLoaded() ? getEndTime().getDelta(getStartTime()) : super.getInitialRangeOffset();
    }

    final boolean isDisposed() {
        return disposed;
    }

    @Override
    public synchronized void dispose() {
        disposed = true;
        super.dispose();
    }

    /** Tells the views of the events, and shows all of them. */
    final void announce() {
        TmfTimeRange range = getTimeRange();
        TmfTimeRange start = new TmfTimeRange(range.getStartTime(), range.getStartTime());
        TmfTraceManager.getInstance().updateTraceContext(this, context -> context.setSelection(start));
        notifyPendingRequest(false);
        announceEvents();
        announced.countDown();
        broadcast(new TmfWindowRangeUpdatedSignal(this, range, this));
    }

    /** The second signal has the stock views count the events, and an experiment index them. */
    private void announceEvents() {
        TmfTimeRange range = getTimeRange();
        broadcast(new TmfTraceUpdatedSignal(this, this, range, getNbEvents()));
        if (!(getParent() instanceof ComparedRuns)) {
            broadcast(new TmfTraceRangeUpdatedSignal(this, getParent() instanceof ITmfTrace all ? all : this, range));
        }
    }

    /** Tells the views of further events. A window that showed the end goes on showing it. */
    final void announceGrowth(TmfTimeRange before) {
        TmfTimeRange range = getTimeRange();
        TmfTimeRange window =
                TmfTraceManager.getInstance().getTraceContext(this).getWindowRange();
        announceEvents();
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
