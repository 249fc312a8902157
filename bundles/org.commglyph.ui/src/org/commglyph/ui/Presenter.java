package org.commglyph.ui;

import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.tmf.ComparedRuns;
import org.commglyph.tmf.JobLogTrace;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.compare.ComparisonView;
import org.commglyph.ui.jobs.JobsView;
import org.commglyph.ui.timeline.CommunicationView;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceOpenedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceSelectedSignal;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;

/** Brings forward the view of a comparison or a job log, and in its place the Communication view for a single run. */
public final class Presenter {
    @TmfSignalHandler
    public void traceOpened(TmfTraceOpenedSignal signal) {
        present(signal.getTrace());
    }

    @TmfSignalHandler
    public void traceSelected(TmfTraceSelectedSignal signal) {
        present(signal.getTrace());
    }

    private static void present(ITmfTrace trace) {
        ActiveTrace.later(() -> Optional.ofNullable(PlatformUI.getWorkbench().getActiveWorkbenchWindow())
                .flatMap(window -> Optional.ofNullable(window.getActivePage()))
                .ifPresent(page -> SafeRunner.run(() -> present(trace, page))));
    }

    private static void present(ITmfTrace trace, IWorkbenchPage page) throws PartInitException {
        if (TmfTraceManager.getTraceSet(trace).stream().anyMatch(JobLogTrace.class::isInstance)) {
            page.showView(JobsView.ID, null, IWorkbenchPage.VIEW_VISIBLE);
        } else if (trace instanceof ComparedRuns) {
            page.showView(ComparisonView.ID, null, IWorkbenchPage.VIEW_VISIBLE);
        } else if (trace instanceof ParallelTrace
                && Stream.of(ComparisonView.ID, JobsView.ID).anyMatch(id -> page.isPartVisible(page.findView(id)))) {
            page.showView(CommunicationView.ID, null, IWorkbenchPage.VIEW_VISIBLE);
        }
    }
}
