package org.commglyph.ui.widgets;

import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.commglyph.tmf.Monitors;
import org.commglyph.trace.work.Memory;
import org.commglyph.trace.work.Progress;
import org.commglyph.ui.active.ActiveTrace;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.ProgressBar;

/** Answers the latest request in a job. If that takes a while, it shows its progress and a button that cancels it. */
public final class Background<Q, A> {
    private static final int QUIET_MILLIS = 300;
    private static final int TICK_MILLIS = 100;

    private final BiFunction<Q, Progress, Optional<A>> work;
    private final Consumer<Optional<A>> show;
    private final Job job;
    private final ProgressBar bar;
    private final Button cancel;
    private final Runnable ticker = this::tick;
    private volatile Optional<Q> latest = Optional.empty();
    private volatile double done;

    /**
     * The parent has a grid. {@code work} gives nothing if its trace has closed, and {@code show} gets nothing if the
     * user cancels or the work fails.
     */
    public Background(
            Composite parent, String task, BiFunction<Q, Progress, Optional<A>> work, Consumer<Optional<A>> show) {
        this.work = work;
        this.show = show;
        job = Job.create(task, (ICoreRunnable) this::run);
        bar = new ProgressBar(parent, SWT.NONE);
        bar.setLayoutData(new GridData(80, SWT.DEFAULT));
        cancel = Grids.button(parent, "Cancel", () -> {
            stop();
            show.accept(Optional.empty());
        });
        reveal(false);
        parent.addListener(SWT.Dispose, event -> {
            job.cancel();
            event.display.timerExec(-1, ticker);
        });
    }

    private void reveal(boolean isBusy) {
        Stream.<Control>of(bar, cancel)
                .filter(control -> control.getVisible() != isBusy)
                .forEach(control -> Grids.reveal(control, isBusy));
    }

    private void tick() {
        bar.setSelection((int) (100 * done));
        reveal(true);
        bar.getDisplay().timerExec(TICK_MILLIS, ticker);
    }

    private void rest() {
        bar.getDisplay().timerExec(-1, ticker);
        reveal(false);
    }

    private void stop() {
        job.cancel();
        rest();
    }

    /** Also forgets the latest request, so that the same is answered anew. */
    public void reset() {
        stop();
        latest = Optional.empty();
    }

    public void ask(Q request) {
        if (!latest.equals(Optional.of(request))) {
            job.cancel();
            latest = Optional.of(request);
            done = 0;
            job.schedule();
            bar.getDisplay().timerExec(QUIET_MILLIS, ticker);
        }
    }

    private void run(@Nullable IProgressMonitor monitor) throws CoreException {
        Progress cancellation = Monitors.cancelledBy(monitor);
        Optional<Q> asked = latest;
        try {
            asked.flatMap(request -> work.apply(request, (task, share) -> {
                        cancellation.at(task, share);
                        done = share;
                    }))
                    .ifPresent(answer -> finish(asked, Optional.of(answer)));
        } catch (OperationCanceledException e) {
            throw e;
        } catch (RuntimeException | OutOfMemoryError e) {
            finish(asked, Optional.empty());
            Optional<OutOfMemoryError> lack = Memory.lackBehind(e);
            if (lack.isPresent()) {
                throw new CoreException(Status.error(Memory.advice(lack.get(), "-vmargs -Xmx")));
            }
            throw e;
        }
    }

    private void finish(Optional<Q> asked, Optional<A> answer) {
        ActiveTrace.later(() -> {
            if (!bar.isDisposed() && asked.equals(latest)) {
                rest();
                show.accept(answer);
            }
        });
    }
}
