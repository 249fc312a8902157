package org.commglyph.ui.timeline;

import java.util.Map;
import java.util.Optional;
import org.commglyph.tmf.CallRow;
import org.commglyph.ui.active.ActiveTrace;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.tracecompass.tmf.core.resources.ITmfMarker;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.ide.IGotoMarker;
import org.eclipse.ui.part.FileEditorInput;

/** Selects a call's own row in the active trace's events table, which by itself knows only of times. */
final class EventsTable {
    private final IWorkbenchPage page;
    private Optional<Job> search = Optional.empty();

    EventsTable(IWorkbenchPage page) {
        this.page = page;
    }

    private static Optional<IFile> fileOf(ITmfTrace trace) {
        return Optional.ofNullable(TmfTraceManager.getInstance().getTraceEditorFile(trace));
    }

    private Optional<IGotoMarker> tableOf(ITmfTrace trace) {
        return fileOf(trace)
                .flatMap(file -> Optional.ofNullable(page.findEditor(new FileEditorInput(file))))
                .flatMap(editor -> Optional.ofNullable(editor.getAdapter(IGotoMarker.class)));
    }

    /** Gives up a search that has not ended. */
    void cancel() {
        search.ifPresent(Job::cancel);
        search = Optional.empty();
    }

    /** The table does not hear {@code tellTime}, or it would go to the first row of that time at some later moment. */
    void select(ITmfTrace trace, CallRow row, Runnable tellTime) {
        Optional<IGotoMarker> table = tableOf(trace);
        table.ifPresent(own -> TmfSignalManager.addIgnoredInboundSignal(own, TmfSelectionRangeUpdatedSignal.class));
        try {
            tellTime.run();
        } finally {
            table.ifPresent(
                    own -> TmfSignalManager.removeIgnoredInboundSignal(own, TmfSelectionRangeUpdatedSignal.class));
        }
        cancel();
        // Every rank may have a call at that time.
        Job job = Job.createSystem("Finding a call's row", (ICoreRunnable) monitor -> {
            Job own = Job.getJobManager().currentJob();
            long index = row.indexIn(trace, SubMonitor.convert(monitor));
            ActiveTrace.later(() -> search.filter(latest -> latest == own).ifPresent(any -> goTo(trace, index)));
        });
        search = Optional.of(job);
        job.schedule();
    }

    /** A marker is the one public way to name a row. */
    private void goTo(ITmfTrace trace, long index) {
        Optional<IGotoMarker> table = tableOf(trace);
        Optional<IFile> file = fileOf(trace).filter(IFile::exists);
        if (table.isPresent() && file.isPresent()) {
            SafeRunner.run(() -> {
                IMarker marker =
                        file.get().createMarker(IMarker.MARKER, Map.of(ITmfMarker.MARKER_RANK, Long.toString(index)));
                table.get().gotoMarker(marker);
                marker.delete();
            });
        }
    }
}
