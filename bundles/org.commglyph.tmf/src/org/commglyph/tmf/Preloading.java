package org.commglyph.tmf;

import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import org.commglyph.trace.text.TraceException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jdt.annotation.Nullable;

/** Loads a trace before it is open, in a job that shows its progress and can be cancelled. */
final class Preloading extends Job {
    private static final int TICKS = 1000;

    private final LoadedTrace trace;
    private int worked;

    private Preloading(LoadedTrace trace) {
        super("Reading " + trace.getName());
        this.trace = trace;
    }

    /** Returns when the job has ended. */
    static void run(LoadedTrace trace) {
        Job job = new Preloading(trace);
        job.schedule();
        try {
            job.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    protected IStatus run(@Nullable IProgressMonitor monitor) {
        SubMonitor bar = SubMonitor.convert(monitor, TICKS);
        try {
            trace.preload((task, done) -> {
                if (bar.isCanceled()) {
                    throw new CancellationException();
                }
                int ticks = Math.max(0, (int) (done * TICKS) - worked);
                worked += ticks;
                bar.worked(ticks);
            });
            return Status.OK_STATUS;
        } catch (CancellationException | TraceException | UncheckedIOException e) {
            // Once the trace is open it is read again, and our views say what is wrong.
            return Status.CANCEL_STATUS;
        }
    }
}
