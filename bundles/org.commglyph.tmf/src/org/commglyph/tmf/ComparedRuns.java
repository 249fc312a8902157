package org.commglyph.tmf;

import java.nio.ByteBuffer;
import java.util.List;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.experiment.TmfExperiment;
import org.eclipse.tracecompass.tmf.core.trace.indexer.ITmfTraceIndexer;

/**
 * An experiment of runs, or of job logs, that are compared. Like its traces it has no events until their stores are
 * loaded.
 */
public final class ComparedRuns extends TmfExperiment {
    public static final String TYPE = "org.commglyph.tmf.comparison";

    /** Trace Compass makes an experiment so. Release 6.2 deprecates it, and on 12 "deprecation" would be unneeded. */
    @SuppressWarnings("all")
    public ComparedRuns() {
        super();
    }

    /** Other traces have no store to seek in, and leave the experiment to Trace Compass's index. */
    private boolean isOfRuns() {
        return getTraces().stream().allMatch(LoadedTrace.class::isInstance);
    }

    private List<LoadedTrace> runs() {
        return getChildren(LoadedTrace.class);
    }

    @Override
    protected ITmfTraceIndexer createIndexer(int interval) {
        return isOfRuns() ? new StoreIndexer(this::eventsBefore, this::seekBefore) : super.createIndexer(interval);
    }

    private long eventsBefore(long time) {
        return runs().stream().mapToLong(run -> run.eventsBefore(time)).sum();
    }

    /** Goes to the first event that has the time of a given one. */
    private ITmfContext seekBefore(long index) {
        long low = getStartTime().toNanos();
        long high = getNbEvents() == 0 ? low : getEndTime().toNanos();
        while (low < high) {
            long middle = low + (high - low + 1) / 2;
            if (eventsBefore(middle) <= index) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        ByteBuffer locations = ByteBuffer.allocate(2 * Long.BYTES * runs().size());
        for (LoadedTrace run : runs()) {
            long own = run.eventsBefore(low);
            locations.putLong(own).putLong(own);
        }
        return seekEvent(restoreLocation(locations.flip()));
    }

    /** Takes in a run's events once they are loaded. */
    @TmfSignalHandler
    public void runLoaded(TmfTraceUpdatedSignal signal) {
        if (isOfRuns() && runs().contains(signal.getTrace())) {
            TmfTimeRange range = addUp();
            broadcast(new TmfTraceUpdatedSignal(this, this, range, getNbEvents()));
            if (runs().stream().allMatch(LoadedTrace::isLoaded)) {
                broadcast(new TmfTraceRangeUpdatedSignal(this, this, range));
            }
            broadcast(new TmfWindowRangeUpdatedSignal(this, range, this));
        }
    }

    private synchronized TmfTimeRange addUp() {
        List<LoadedTrace> loaded =
                runs().stream().filter(run -> run.getNbEvents() > 0).toList();
        setNbEvents(loaded.stream().mapToLong(LoadedTrace::getNbEvents).sum());
        TmfTimeRange range = new TmfTimeRange(
                TmfTimestamp.fromNanos(loaded.stream()
                        .mapToLong(run -> run.getStartTime().toNanos())
                        .min()
                        .orElse(0)),
                TmfTimestamp.fromNanos(loaded.stream()
                        .mapToLong(run -> run.getEndTime().toNanos())
                        .max()
                        .orElse(0)));
        setTimeRange(range);
        return range;
    }
}
