package org.commglyph.tmf;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.commglyph.trace.work.Progress;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.jdt.annotation.Nullable;

/** Makes the {@link Progress} of work that runs in a job. */
public final class Monitors {
    private static final int TICKS = 1000;

    private Monitors() {}

    /** Shows nothing, and throws what ends a job as cancelled. */
    public static Progress cancelledBy(@Nullable IProgressMonitor monitor) {
        SubMonitor cancellation = SubMonitor.convert(monitor);
        return (task, done) -> cancellation.checkCanceled();
    }

    /** Fills the monitor's bar, and throws a {@link CancellationException} once that is cancelled. */
    static Progress shownBy(@Nullable IProgressMonitor monitor) {
        SubMonitor bar = SubMonitor.convert(monitor, TICKS);
        AtomicInteger worked = new AtomicInteger();
        return (task, done) -> {
            if (bar.isCanceled()) {
                throw new CancellationException();
            }
            int ticks = (int) (done * TICKS);
            bar.worked(Math.max(0, ticks - worked.getAndAccumulate(ticks, Math::max)));
        };
    }
}
