package org.commglyph.ui.active;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.commglyph.chart.Chart;
import org.commglyph.formats.TraceNames;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.tmf.Shared;
import org.commglyph.ui.settings.Choice;
import org.eclipse.swt.widgets.Display;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceClosedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceOpenedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceSelectedSignal;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.ui.PlatformUI;

/** Trace Compass's active trace, if it is one of ours. Of an experiment, the chosen run, or else the first. */
public final class ActiveTrace {
    private static final Choice SHOWN = new Choice("shown", "");

    private ActiveTrace() {}

    public static Optional<ParallelTrace> get() {
        List<ParallelTrace> all = all();
        String chosen = all.size() > 1 ? SHOWN.get() : "";
        return all.stream()
                .filter(run -> chosen.equals(run.getName()))
                .findFirst()
                .or(() -> all.stream().findFirst());
    }

    /** Has the views show another run of the active experiment. */
    public static void choose(ParallelTrace run) {
        SHOWN.set(String.valueOf(run.getName()));
        SharedTime.showAll(run);
        TmfSignalManager.dispatchSignal(new RunChosenSignal(run));
    }

    /** What tells each of {@link #all} from the others, since many tracers give every run one file name. */
    public static List<String> names() {
        return TraceNames.namesOf(
                all().stream().map(run -> Path.of(run.getPath())).toList());
    }

    /** The name among {@link #names} of one of {@link #all}. */
    public static String nameOf(ParallelTrace run) {
        return names().get(all().indexOf(run));
    }

    /** All of an experiment's. */
    public static List<ParallelTrace> all() {
        return all(ParallelTrace.class);
    }

    public static <T> List<T> all(Class<T> kind) {
        return TmfTraceManager.getTraceSet(TmfTraceManager.getInstance().getActiveTrace()).stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    public static Optional<CommunicationAnalysis> analysisOf(ParallelTrace trace) {
        return trace.getAnalysisModule(CommunicationAnalysis.ID) instanceof CommunicationAnalysis module
                ? Optional.of(module)
                : Optional.empty();
    }

    /** Once the analysis is done. */
    public static Optional<Shared<Chart>> chartOf(ParallelTrace trace) {
        return analysisOf(trace).flatMap(analysis -> analysis.stage().result());
    }

    /** Runs on the UI thread, unless the workbench is closing. Signals come on any thread. */
    public static void later(Runnable action) {
        Display display = PlatformUI.getWorkbench().getDisplay();
        if (!display.isDisposed()) {
            display.asyncExec(action);
        }
    }

    /** Whether another trace, or another run of an experiment, may be the active one after a signal. */
    public static boolean mayChangeWith(TmfSignal signal) {
        return signal instanceof TmfTraceOpenedSignal
                || signal instanceof TmfTraceSelectedSignal
                || signal instanceof TmfTraceClosedSignal
                || signal instanceof RunChosenSignal;
    }

    /** Has an object hear Trace Compass's signals for as long as the workbench runs. */
    public static void subscribe(Object listener) {
        TmfSignalManager.register(listener);
        later(() -> Display.getCurrent().disposeExec(() -> TmfSignalManager.deregister(listener)));
    }
}
