package org.commglyph.ui.statistics;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.commglyph.ui.AnalysisView;
import org.commglyph.ui.timeline.ChartPanel;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.ProgressBar;

/** Answers the latest request in a job. If that takes a while, it shows its progress and a button that cancels it. */
final class Counting {
    private static final int QUIET_MILLIS = 300;
    private static final int TICK_MILLIS = 100;

    private final AnalysisView view;
    private final Consumer<Optional<Request.Answer>> show;
    private final Job job = Job.create("Computing statistics", (ICoreRunnable) this::run);
    private final ProgressBar bar;
    private final Button cancel;
    private final Runnable ticker = this::tick;
    private volatile Optional<Request> latest = Optional.empty();
    private volatile double done;

    /** The parent has a grid. {@code show} gets nothing if the user cancels. */
    Counting(Composite parent, AnalysisView view, Consumer<Optional<Request.Answer>> show) {
        this.view = view;
        this.show = show;
        bar = new ProgressBar(parent, SWT.NONE);
        bar.setLayoutData(new GridData(80, SWT.DEFAULT));
        cancel = WidgetFactory.button(SWT.PUSH)
                .text("Cancel")
                .layoutData(new GridData())
                .onSelect(event -> {
                    stop();
                    show.accept(Optional.empty());
                })
                .create(parent);
        reveal(false);
        parent.addListener(SWT.Dispose, event -> {
            job.cancel();
            event.display.timerExec(-1, ticker);
        });
    }

    private void reveal(boolean isBusy) {
        Stream.<Control>of(bar, cancel)
                .filter(control -> control.getVisible() != isBusy)
                .forEach(control -> ChartPanel.reveal(control, isBusy));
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
    void reset() {
        stop();
        latest = Optional.empty();
    }

    void ask(Request request) {
        if (!latest.equals(Optional.of(request))) {
            job.cancel();
            latest = Optional.of(request);
            done = 0;
            job.schedule();
            bar.getDisplay().timerExec(QUIET_MILLIS, ticker);
        }
    }

    private void run(@Nullable IProgressMonitor monitor) {
        SubMonitor cancellation = SubMonitor.convert(monitor);
        Optional<Request> asked = latest;
        Optional<Request.Answer> answer = asked.flatMap(request -> request.answer((task, share) -> {
            if (cancellation.isCanceled()) {
                throw new OperationCanceledException();
            }
            done = share;
        }));
        view.later(() -> {
            if (asked.equals(latest) && answer.isPresent()) {
                rest();
                show.accept(answer);
            }
        });
    }
}
