package org.commglyph.tmf;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.commglyph.analysis.CompleteRounds;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.Solutions;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.builder.ByChare;
import org.commglyph.chart.Chart;
import org.commglyph.formats.Follower;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Memory;
import org.commglyph.trace.work.Progress;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.tracecompass.tmf.core.analysis.TmfAbstractAnalysisModule;

/**
 * Reads a trace, orders it, and finds its patterns and then its delays, in a job that can be cancelled and run again.
 */
public final class CommunicationAnalysis extends TmfAbstractAnalysisModule {
    public static final String ID = "org.commglyph.tmf.communication";

    private static final Stage OPENING = new Stage.Working("Opening", 0, Optional.empty());

    private static final long SIGNAL_EVERY_NANOS = 100_000_000;
    /** The bytes of a large trace that show first: a slab or two, which take a second. */
    private static final long BEGINNING = 12 << 20;

    private final Object lock = new Object();
    private volatile Stage stage = OPENING;
    /** Once the chart is ready, how far its delays are. */
    private volatile Stage delayStage = OPENING;

    private volatile boolean correctsClocks = true;
    private volatile boolean running;
    /** Each restart is a request. A job serves the latest at its start, and gives up when another comes. */
    private final AtomicInteger requests = new AtomicInteger();

    private volatile int served;
    private volatile Optional<Job> job = Optional.empty();
    private final Job restarter = Job.createSystem("Restarting the analysis", (ICoreRunnable) monitor -> serve());
    private volatile OptionalInt callLevel = OptionalInt.empty();
    private volatile boolean wantsChares = true;
    private volatile boolean namesChares;
    private volatile boolean follows;
    private volatile String following = "";
    private volatile Optional<Shared<Chart>> preview = Optional.empty();
    private boolean disposed;

    /** Whether the trace is known to have chares, whatever its rows are now. */
    public boolean namesChares() {
        return namesChares;
    }

    /** Analyses again, with chares or else processors as ranks. */
    public void setByChare(boolean byChare) {
        wantsChares = byChare;
        restart();
    }

    /** Analyses again, with the call sites of a level or with those that tell rounds apart. */
    public void setCallLevel(OptionalInt level) {
        callLevel = level;
        restart();
    }

    public boolean follows() {
        return follows;
    }

    /**
     * While it follows, each update is a new chart. Once the run ends or this is turned off, the trace counts as
     * finished.
     */
    public void setFollowing(boolean isOn) {
        boolean begins = isOn && !follows;
        follows = isOn;
        if (begins) {

            restart();
        }
    }

    /** How far a trace that is followed is known, and the latest notice; else empty. */
    public String describeFollowing() {
        return following;
    }

    public boolean correctsClocks() {
        return correctsClocks;
    }

    /** Analyses again, with the ranks' clocks corrected or as recorded. */
    public void setClockCorrection(boolean corrects) {
        correctsClocks = corrects;
        restart();
    }

    /** It is ready once the chart has its delays. Their failure leaves the chart as it is. */
    public Stage delayStage() {
        Stage own = stage;
        return own instanceof Stage.Ready ? delayStage : own;
    }

    public Stage stage() {
        return stage;
    }

    @Override
    protected boolean executeAnalysis(IProgressMonitor monitor) {
        if (!(getTrace() instanceof ParallelTrace trace)) {
            return false;
        }
        running = true;
        job = Optional.ofNullable(Job.getJobManager().currentJob());
        served = requests.get();
        SubMonitor bar = SubMonitor.convert(monitor, 2);
        try {
            delayStage = new Stage.Working("Finding delays", 0, Optional.empty());
            Stage charted = attempt(
                    trace,
                    () -> follows
                            ? follow(trace, bar.newChild(1))
                            : analyse(trace, progress(bar.newChild(1), this::announce)));
            announce(charted);
            if (charted instanceof Stage.Ready ready) {
                announceDelays(attempt(
                        trace, () -> findDelays(ready, progress(bar.newChild(1), this::announceDelays))));
            }
            return charted instanceof Stage.Ready;
        } finally {
            running = false;
        }
    }

    private interface Work {
        Stage run() throws TraceException;
    }

    private Stage attempt(ParallelTrace trace, Work work) {
        try {
            return work.run();
        } catch (CancellationException e) {
            return new Stage.Cancelled();
        } catch (TraceException | UncheckedIOException e) {
            return new Stage.Failed(String.valueOf(e.getMessage()));
        } catch (RuntimeException | OutOfMemoryError e) {
            Optional<OutOfMemoryError> lack = Memory.lackBehind(e);
            if (lack.isPresent()) {
                return new Stage.Failed(trace.getPath() + ": " + Memory.advice(lack.get(), "-vmargs -Xmx"));
            }
            Platform.getLog(CommunicationAnalysis.class).error(trace.getPath() + ": the analysis failed", e);
            return new Stage.Failed(trace.getPath() + ": internal error; see the error log");
        } finally {
            preview.ifPresent(Shared::drop);
            preview = Optional.empty();
        }
    }

    private Stage follow(ParallelTrace trace, IProgressMonitor monitor) throws TraceException {
        AtomicReference<String> notice = new AtomicReference<>("");
        delayStage = new Stage.Working("Waiting for the run to end", 0, Optional.empty());
        Progress progress = progress(monitor, working -> {
            if (!(stage instanceof Stage.Ready)) {
                announce(working);
            }
        });
        try (Solutions earlier =
                        new Solutions(callLevel, new Scratch(trace.stores().folder()));
                Follower follower = trace.follow(wantsChares, text -> {
                    if (!text.startsWith("waiting")) {
                        notice.set(" Notice: " + text + ".");
                        following = "Following." + notice.get();
                        broadcast(new StageChangedSignal(this));
                    }
                })) {
            for (; ; ) {
                Follower.Update update = follower.next(quiet -> !follows, progress);
                Shared<Trace> store = trace.adopt(update.trace(), update::close, !update.isFinal());
                try {
                    namesChares = ByChare.appliesTo(update.trace());
                    Stage.Ready ready = new Stage.Ready(share(Run.of(timed(update.shown()), earlier, progress), store));
                    if (update.isFinal()) {
                        follows = false;
                        return ready;
                    }
                    following = "Following, " + update.describe() + "." + notice.get();
                    announce(ready);
                } finally {
                    store.drop();
                }
            }
        } catch (IOException e) {
            follows = false;
            throw TraceSource.explain(Path.of(trace.getPath()), e);
        } finally {
            following = "";
        }
    }

    private Stage findDelays(Stage.Ready ready, Progress progress) {
        return ready.chart()
                .<Stage>use(chart -> {
                    if (chart.trace().abridgement().isEmpty()) {
                        chart.setDelays(Delays.of(chart.run(), progress));
                    }
                    return ready;
                })
                .orElse(new Stage.Cancelled());
    }

    private void announceDelays(Stage next) {
        delayStage = next;
        broadcast(new StageChangedSignal(this));
    }

    /** The caller holds the result, and must drop it. */
    private Shared<Trace> load(ParallelTrace trace, Progress progress) throws TraceException {
        Shared<Trace> store = trace.load(progress.between(0, 0.9));
        Trace processors = store.use(held -> held).orElseThrow();
        namesChares = ByChare.appliesTo(processors);
        if (!namesChares || !wantsChares) {
            return store;
        }
        try {
            return trace.loadByChare(timed(processors), progress.between(0.9, 1));
        } finally {
            store.drop();
        }
    }

    private Trace timed(Trace trace) {
        return correctsClocks ? trace : trace.asRecorded();
    }

    private Stage analyse(ParallelTrace trace, Progress progress) throws TraceException {
        showBeginning(trace, progress.between(0, 0.1));
        Shared<Trace> store = load(trace, progress.between(0.1, 0.6));
        try {
            Trace loaded = store.use(this::timed).orElseThrow();
            if (preview.isEmpty() && !Run.isQuick(loaded, callLevel)) {
                preview = Optional.of(share(Run.ofCalls(loaded), store));
                announce(new Stage.Working("Ordering", 0.6, preview));
            }
            return new Stage.Ready(share(Run.of(loaded, callLevel, progress.between(0.6, 1)), store));
        } finally {
            store.drop();
        }
    }

    private void showBeginning(ParallelTrace trace, Progress progress) throws TraceException {
        Optional<Follower.Update> first = Follower.beginningOf(
                trace.stores(), trace.source(), trace.timeUnit(), BEGINNING, CompleteRounds::actionsOf, progress);
        if (first.isPresent()) {
            Shared<Trace> store = new Shared<>(first.get().trace(), first.get()::close);
            try {
                preview = Optional.of(share(Run.of(timed(first.get().trace()), callLevel, Progress.NONE), store));
                announce(new Stage.Working("Reading", 0.1, preview));
            } finally {
                store.drop();
            }
        }
    }

    /** Takes over the run, and holds its store as long. */
    private static Shared<Chart> share(Run run, Shared<Trace> store) {
        Chart chart = new Chart(run);
        store.hold();
        return new Shared<>(chart, () -> {
            chart.delays().ifPresent(Delays::close);
            run.close();
            store.drop();
        });
    }

    private Progress progress(IProgressMonitor monitor, Consumer<Stage> listener) {
        Progress bar = Monitors.shownBy(monitor);
        return new Progress() {
            private long due = System.nanoTime();

            @Override
            public void at(String task, double done) {
                if (monitor.isCanceled() || isOutdated()) {
                    throw new CancellationException();
                }
                if (System.nanoTime() - due >= 0) {
                    due = System.nanoTime() + SIGNAL_EVERY_NANOS;
                    monitor.subTask(task);
                    bar.at(task, done);
                    listener.accept(new Stage.Working(task, done, preview));
                }
            }
        };
    }

    private void announce(Stage next) {
        synchronized (lock) {
            boolean isUnwanted = disposed || isOutdated() && next != OPENING;
            (isUnwanted ? next : stage).result().ifPresent(Shared::drop);
            stage = isUnwanted ? stage : next;
        }
        broadcast(new StageChangedSignal(this));
    }

    /** Cancels the analysis, whether or not its job has started. */
    public void stop() {
        follows = false;
        served = requests.get();
        cancel();
        if (!running && stage instanceof Stage.Working) {
            announce(new Stage.Cancelled());
        }
    }

    public void restart() {
        requests.incrementAndGet();
        announce(OPENING);
        restarter.schedule();
    }

    private boolean isOutdated() {
        return served != requests.get();
    }

    /** Trace Compass ignores a schedule until the last job has quite ended. */
    private void serve() {
        try {
            Optional<Job> last = job;
            if (isOutdated() && last.isPresent()) {
                last.get().join();
            }
            if (isOutdated()) {
                resetAnalysis();
                schedule();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    protected void canceling() {
        // The work polls its monitor.
    }

    @Override
    public void dispose() {
        served = requests.get();
        super.dispose();
        synchronized (lock) {
            stage.result().ifPresent(Shared::drop);
            stage = new Stage.Cancelled();
            disposed = true;
        }
    }
}
