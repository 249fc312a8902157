package org.commglyph.tmf;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.commglyph.analysis.CompleteRounds;
import org.commglyph.formats.Follower;
import org.commglyph.formats.Stores;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Trace;
import org.commglyph.trace.build.Portion;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.core.runtime.Status;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.event.aspect.ITmfEventAspect;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.core.trace.TraceValidationStatus;

/**
 * A trace in one of our formats. Opening only recognises it: it has no events until {@link CommunicationAnalysis} has
 * loaded it. Its events are the calls, by their starts.
 */
public abstract class ParallelTrace extends LoadedTrace {
    /** Our formats are recognised by their own signatures. */
    private static final int CONFIDENCE = 80;

    /** Stored in users' workspaces, with the values "s", "ms", "us" and "ns". */
    private static final QualifiedName TIME_UNIT = new QualifiedName("org.commglyph.tmf", "timeUnit");

    private final String format;
    private @Nullable Shared<Trace> store;
    private @Nullable CallEvents events;

    /** Whether the store is of a trace that was still growing. */
    private boolean isProvisional;

    private boolean disposed;

    ParallelTrace(String format) {
        this.format = format;
    }

    @Override
    public IStatus validate(@Nullable IProject project, @Nullable String path) {
        try {
            TraceSource source = TraceSource.at(Path.of(String.valueOf(path)));

            if (source.format().id().equals(format)) {
                return new TraceValidationStatus(CONFIDENCE, "org.commglyph.tmf");
            }
            return Status.error(path + ": not a trace in the format " + format);
        } catch (TraceException | InvalidPathException e) {
            return Status.error(e.getMessage());
        }
    }

    /** Whether the format leaves the unit of its times open. */
    public boolean needsTimeUnit() {
        return TraceSource.FORMATS.stream().anyMatch(each -> each.id().equals(format) && !each.statesTimeUnit());
    }

    /** The unit that the user chose for this trace. */
    public Optional<TimeUnit> timeUnit() {
        try {
            String symbol = getResource() == null ? null : getResource().getPersistentProperty(TIME_UNIT);
            return Stream.of(TimeUnit.values())
                    .filter(unit -> unit.symbol().equals(symbol))
                    .findFirst();
        } catch (CoreException e) {
            return Optional.empty();
        }
    }

    /** Takes effect when the trace is next opened. */
    public void setTimeUnit(Optional<TimeUnit> unit) throws CoreException {
        getResource()
                .setPersistentProperty(TIME_UNIT, unit.isPresent() ? unit.get().symbol() : null);
    }

    private Stores stores() {
        return new Stores(Path.of(TmfTraceManager.getSupplementaryFileDir(this)));
    }

    /** The loaded trace with its chares as ranks. The caller holds the result, and must drop it. */
    Shared<Trace> loadByChare(Trace processors, Progress progress) throws TraceException {
        Trace chares = stores().openByChare(TraceSource.at(Path.of(getPath())), processors, progress);
        return new Shared<>(chares, chares::close);
    }

    /** Builds or opens the store, and announces the events. The caller holds the result, and must drop it. */
    Shared<Trace> load(Progress progress) throws TraceException {
        synchronized (this) {
            Shared<Trace> loaded = store;
            if (loaded != null && !isProvisional && loaded.hold()) {
                return loaded;
            }
        }
        Trace trace = stores().open(TraceSource.at(Path.of(getPath())), timeUnit(), Portion.WHOLE, progress);
        return adopt(trace, trace::close, false);
    }

    public boolean canBeFollowed() {
        return TraceSource.FORMATS.stream().anyMatch(each -> each.id().equals(format) && each instanceof GrowingFormat);
    }

    Follower follow(boolean byChare, Consumer<String> notices) throws TraceException {
        return new Follower(
                stores(), TraceSource.at(Path.of(getPath())), timeUnit(), byChare, CompleteRounds::actionsOf, notices);
    }

    /** Takes its events from another store from now on. The caller holds the result, and must drop it. */
    Shared<Trace> adopt(Trace trace, Runnable release, boolean isGrowing) {
        Shared<Trace> shared = new Shared<>(trace, release);
        TmfTimeRange before = getTimeRange();
        Shared<Trace> old;
        synchronized (this) {
            if (disposed) {
                return shared;
            }
            shared.hold();
            old = store;
            store = shared;
            isProvisional = isGrowing;
            events = new CallEvents(this, trace);
            setLoaded(
                    trace.calls().count(),
                    trace.summary().start(),
                    trace.summary().end());
        }
        if (old == null) {
            announce();
        } else {
            old.drop();
            announceGrowth(before);
        }
        return shared;
    }

    @Override
    public synchronized void dispose() {
        super.dispose();
        Shared<Trace> loaded = store;
        store = null;
        events = null;
        disposed = true;
        if (loaded != null) {
            loaded.drop();
        }
    }

    @Override
    public Iterable<ITmfEventAspect<?>> getEventAspects() {
        return CallEvents.COLUMNS;
    }

    /** Of the store; 0 until that is loaded. */
    synchronized long checksum() {
        Shared<Trace> loaded = store;
        return loaded == null ? 0 : loaded.use(Trace::checksum).orElse(0L);
    }

    @Override
    synchronized long eventsBefore(long time) {
        CallEvents loaded = events;
        return loaded == null ? 0 : loaded.before(time);
    }

    @Override
    synchronized Optional<ITmfEvent> eventAt(long index) {
        return Optional.ofNullable(events).map(loaded -> loaded.at(index));
    }
}
