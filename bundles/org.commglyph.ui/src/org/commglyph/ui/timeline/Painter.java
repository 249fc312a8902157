package org.commglyph.ui.timeline;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Picture;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Look;
import org.commglyph.tmf.Monitors;
import org.commglyph.tmf.Shared;
import org.commglyph.trace.work.Progress;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jdt.annotation.Nullable;

/**
 * Lays out pictures off the UI thread. Of the requests that come meanwhile it keeps only the latest. A slow picture
 * comes as a sketch first, and is given up for a newer request.
 */
final class Painter extends Job {
    private record Request(Shared<Chart> chart, Frame frame, Look look) {}

    private final AtomicReference<@Nullable Request> latest = new AtomicReference<>();
    private final BiConsumer<Shared<Chart>, Picture> receiver;

    /** {@code receiver} is called on the job's thread. */
    Painter(BiConsumer<Shared<Chart>, Picture> receiver) {
        super("Drawing the communication");
        this.receiver = receiver;
        setSystem(true);
        setPriority(INTERACTIVE);
    }

    void request(Shared<Chart> chart, Frame frame, Look look) {
        latest.set(new Request(chart, frame, look));
        schedule();
    }

    @Override
    protected IStatus run(@Nullable IProgressMonitor monitor) {
        Request request = latest.getAndSet(null);
        if (request != null) {
            request.chart.use(chart -> paint(chart, request, Monitors.cancelledBy(monitor)));
        }
        return Status.OK_STATUS;
    }

    private Picture paint(Chart chart, Request request, Progress progress) {
        Optional<Picture> sketch = chart.sketch(request.frame, request.look, progress);
        sketch.ifPresent(picture -> receiver.accept(request.chart, picture));
        Picture exact = chart.draw(request.frame, request.look, (task, done) -> {
            progress.at(task, done);
            if (sketch.isPresent() && latest.get() != null) {
                throw new OperationCanceledException();
            }
        });
        receiver.accept(request.chart, exact);
        return exact;
    }
}
