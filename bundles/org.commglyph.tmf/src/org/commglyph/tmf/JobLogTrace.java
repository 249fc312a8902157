package org.commglyph.tmf;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import org.commglyph.jobs.JobLog;
import org.commglyph.jobs.Jobs;
import org.commglyph.jobs.read.Hints;
import org.commglyph.jobs.read.LogSource;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.event.ITmfEventField;
import org.eclipse.tracecompass.tmf.core.event.TmfEvent;
import org.eclipse.tracecompass.tmf.core.event.TmfEventField;
import org.eclipse.tracecompass.tmf.core.event.TmfEventType;
import org.eclipse.tracecompass.tmf.core.event.aspect.ITmfEventAspect;
import org.eclipse.tracecompass.tmf.core.event.aspect.TmfBaseAspects;
import org.eclipse.tracecompass.tmf.core.event.aspect.TmfContentFieldAspect;
import org.eclipse.tracecompass.tmf.core.trace.TraceValidationStatus;

/** A job log. Its events are the submissions, once a view has had it read. */
public abstract class JobLogTrace extends LoadedTrace {
    /** Below that of a parallel program's trace, whose CSV may have columns of the same names. */
    private static final int CONFIDENCE = 50;

    private static final List<String> FIELDS = List.of("User", "Group", "Submit", "Start", "End", "Cores");

    /** {@code order} has the jobs by submission. */
    private record Loaded(Hints hints, JobLog log, int[] order) {}

    private final Object reading = new Object();
    private volatile Optional<Loaded> loaded = Optional.empty();

    /** Whether this type is for such a path. */
    abstract boolean takes(LogSource source) throws IOException;

    @Override
    public IStatus validate(@Nullable IProject project, @Nullable String path) {
        try {
            LogSource source = new LogSource(Path.of(String.valueOf(path)));
            return takes(source) && source.isRecognised()
                    ? new TraceValidationStatus(CONFIDENCE, "org.commglyph.tmf")
                    : Status.error(path + ": not a job log");
        } catch (IOException | InvalidPathException e) {
            return Status.error(path + ": " + e.getMessage());
        }
    }

    /** Reads it, unless it has been read with these hints. */
    public JobLog load(Hints hints, Progress progress) throws TraceException {
        synchronized (reading) {
            Optional<Loaded> earlier = loaded.filter(own -> own.hints.equals(hints));
            if (earlier.isPresent()) {
                return earlier.get().log;
            }

            JobLog log = new LogSource(Path.of(getPath())).read(getName(), hints, progress);
            int[] order = log.jobs().bySubmission();
            LongSummaryStatistics extent = log.extent();
            synchronized (this) {
                loaded = Optional.of(new Loaded(hints, log, order));
                setLoaded(
                        order.length,
                        order.length == 0 ? 0 : extent.getMin(),
                        order.length == 0 ? 0 : extent.getMax(),
                        checksumOf(log.jobs()));
            }
            announce();

            return log;
        }
    }

    /** Of what Trace Compass counts: the events' times and types. */
    private static long checksumOf(Jobs jobs) {
        return jobs.all()
                .mapToLong(job -> jobs.submit(job) + jobs.outcome(job).ordinal())
                .reduce(0, (sum, each) -> 31 * sum + each);
    }

    @Override
    void preload(Progress progress) throws TraceException {
        load(Hints.NONE, progress);
    }

    @Override
    public Map<String, String> getProperties() {
        return loaded.map(own -> TraceProperties.of(own.log)).orElse(Map.of());
    }

    @Override
    public synchronized void dispose() {
        super.dispose();
        loaded = Optional.empty();
    }

    @Override
    public Iterable<ITmfEventAspect<?>> getEventAspects() {
        List<ITmfEventAspect<?>> columns =
                new ArrayList<>(List.of(TmfBaseAspects.getTimestampAspect(), TmfBaseAspects.getEventTypeAspect()));
        FIELDS.forEach(name -> columns.add(new TmfContentFieldAspect(name, name)));
        return columns;
    }

    @Override
    long countBefore(long time) {
        return loaded.map(own ->
                        Search.first(0, own.order.length, at -> own.log.jobs().submit(own.order[at]) >= time))
                .orElse(0);
    }

    @Override
    Optional<ITmfEvent> eventAt(long index) {
        return loaded.map(own -> {
            JobLog log = own.log;
            Jobs jobs = log.jobs();
            int job = own.order[(int) index];
            boolean isLocal =
                    log.zone().getRules().equals(ZoneId.systemDefault().getRules());
            List<String> values = List.of(
                    jobs.user(job) == Jobs.NONE ? "" : log.users().get(jobs.user(job)),
                    jobs.group(job) == Jobs.NONE ? "" : log.groups().get(jobs.group(job)),
                    log.dateOf(jobs.submit(job))
                            + (isLocal ? "" : " " + log.zone().getDisplayName(TextStyle.SHORT, Locale.ROOT)),
                    log.dateOf(jobs.start(job)),
                    log.dateOf(jobs.end(job)),
                    jobs.cores(job) == Jobs.NONE ? "" : Integer.toString(jobs.cores(job)));
            ITmfEventField[] fields = new ITmfEventField[FIELDS.size()];
            Arrays.setAll(fields, at -> new TmfEventField(FIELDS.get(at), values.get(at), null));
            return new TmfEvent(
                    this,
                    index,
                    toShared(jobs.submit(job)),
                    new TmfEventType(jobs.outcome(job).name().toLowerCase(Locale.ROOT), null),
                    new TmfEventField(ITmfEventField.ROOT_FIELD_ID, null, fields));
        });
    }
}
