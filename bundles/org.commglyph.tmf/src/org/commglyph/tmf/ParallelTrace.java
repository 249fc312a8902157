package org.commglyph.tmf;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.commglyph.analysis.CompleteRounds;
import org.commglyph.builder.Portion;
import org.commglyph.formats.Follower;
import org.commglyph.formats.Stores;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.GrowingFormat;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Trace;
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
    private Optional<Loaded> loaded = Optional.empty();

    /** @param isProvisional whether the store is of a trace that was still growing */
    private record Loaded(Shared<Trace> store, CallEvents events, boolean isProvisional) {}

    ParallelTrace(String format) {
        this.format = format;
    }

    @Override
    public IStatus validate(@Nullable IProject project, @Nullable String path) {
        try {
            Path asked = Path.of(String.valueOf(path));
            TraceSource source = TraceSource.at(asked);
            if (!source.format().id().equals(format)) {
                return Status.error(path + ": not a trace in the format " + format);
            }
            // An import makes a trace of every file that is valid.
            return Files.isDirectory(asked)
                            || source.file().equals(asked)
                                    && (source.isArchive() || !source.format().isFolder())
                    ? new TraceValidationStatus(CONFIDENCE, "org.commglyph.tmf")
                    : Status.error(path + ": only a part of a trace; open its folder");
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

    /** Where it is read from. */
    public TraceSource source() throws TraceException {
        return ImportedCopy.sourceOf(Path.of(getPath()), getResource());
    }

    Stores stores() {
        return new Stores(Path.of(TmfTraceManager.getSupplementaryFileDir(this)));
    }

    /** The loaded trace with its chares as ranks. The caller holds the result, and must drop it. */
    Shared<Trace> loadByChare(Trace processors, Progress progress) throws TraceException {
        Trace chares = stores().openByChare(source(), processors, progress);
        return new Shared<>(chares, chares::close);
    }

    /** Builds or opens the store, and announces the events. The caller holds the result, and must drop it. */
    Shared<Trace> load(Progress progress) throws TraceException {
        synchronized (this) {
            if (loaded.isPresent()
                    && !loaded.get().isProvisional
                    && loaded.get().store.hold()) {
                return loaded.get().store;
            }
        }
        Trace trace = stores().open(source(), timeUnit(), Portion.WHOLE, progress);
        return adopt(trace, trace::close, false);
    }

    @Override
    void preload(Progress progress) throws TraceException {
        load(progress).drop();
    }

    public boolean canBeFollowed() {
        return TraceSource.FORMATS.stream().anyMatch(each -> each.id().equals(format) && each instanceof GrowingFormat);
    }

    Follower follow(boolean byChare, Consumer<String> notices) throws TraceException {
        return new Follower(stores(), source(), timeUnit(), byChare, CompleteRounds::actionsOf, notices);
    }

    /** Takes its events from another store from now on. The caller holds the result, and must drop it. */
    Shared<Trace> adopt(Trace trace, Runnable release, boolean isGrowing) {
        Shared<Trace> shared = new Shared<>(trace, release);
        TmfTimeRange before = getTimeRange();
        Optional<Loaded> old;
        synchronized (this) {
            if (isDisposed()) {
                return shared;
            }
            shared.hold();
            old = loaded;
            loaded = Optional.of(new Loaded(shared, new CallEvents(this, trace), isGrowing));
            setLoaded(
                    trace.calls().count(),
                    trace.summary().start(),
                    trace.summary().end(),
                    trace.checksum());
        }
        if (old.isEmpty()) {
            announce();
        } else {
            old.get().store.drop();
            announceGrowth(before);
        }
        return shared;
    }

    @Override
    public synchronized void dispose() {
        super.dispose();
        loaded.ifPresent(own -> own.store.drop());
        loaded = Optional.empty();
    }

    @Override
    public Iterable<ITmfEventAspect<?>> getEventAspects() {
        return CallEvents.COLUMNS;
    }

    @Override
    public Map<String, String> getProperties() {
        return ask(TraceProperties::of).orElse(Map.of());
    }

    /** In its own clock, as corrected; {@code otherwise} if it has no such call. */
    long startOf(int call, long otherwise) {
        return ask(trace -> call < trace.calls().count() ? trace.calls().start(call) : otherwise)
                .orElse(otherwise);
    }

    private synchronized <R> Optional<R> ask(Function<Trace, R> question) {
        return loaded.flatMap(own -> own.store.use(question));
    }

    @Override
    synchronized long countBefore(long time) {
        return loaded.map(own -> own.events.before(time)).orElse(0L);
    }

    @Override
    synchronized Optional<ITmfEvent> eventAt(long index) {
        return loaded.map(own -> own.events.at(index));
    }
}
