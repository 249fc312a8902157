package org.commglyph.ui.compare;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.tmf.ComparedRuns;
import org.commglyph.ui.open.TraceOpener;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceType;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfExperimentElement;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfExperimentFolder;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfOpenTraceHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceElement;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceTypeUIUtils;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.handlers.HandlerUtil;

/** The Compare command: makes an experiment of the selected traces, unless there is one, and opens it. */
public final class Compare extends AbstractHandler {
    @Override
    public @Nullable Object execute(@Nullable ExecutionEvent event) {
        List<TmfTraceElement> traces = HandlerUtil.getCurrentStructuredSelection(event).stream()
                .filter(TmfTraceElement.class::isInstance)
                .map(element -> ((TmfTraceElement) element).getElementUnderTraceFolder())
                .distinct()
                .toList();
        // A maximised Project Explorer would hide the result.
        Optional.ofNullable(HandlerUtil.getActiveWorkbenchWindow(event))
                .map(IWorkbenchWindow::getActivePage)
                .filter(page -> page.getActivePartReference() != null && page.isPageZoomed())
                .ifPresent(page -> page.toggleZoom(page.getActivePartReference()));
        refusal(traces)
                .or(() -> open(traces))
                .ifPresent(reason -> MessageDialog.openError(
                        HandlerUtil.getActiveShell(event), "Compare", ViewActions.plain(reason)));
        return null;
    }

    private static Optional<String> refusal(List<TmfTraceElement> traces) {
        if (traces.size() < 2
                || traces.stream().map(TmfTraceElement::getProject).distinct().count() > 1) {
            return Optional.of("Select two traces or more of one project.");
        }
        return traces.stream()
                .filter(trace -> !TraceOpener.isOurs(trace.getTraceType()))
                .map(trace -> trace.getName() + " is neither a trace of a parallel program nor a job log.")
                .findFirst();
    }

    /** Returns why it fails. */
    private static Optional<String> open(List<TmfTraceElement> traces) {
        TmfExperimentFolder folder =
                Objects.requireNonNull(traces.get(0).getProject().getExperimentsFolder());
        try {
            Optional<TmfExperimentElement> earlier = folder.getExperiments().stream()
                    .filter(each -> ComparedRuns.TYPE.equals(each.getTraceType()))
                    .filter(each -> each.getTraces().stream()
                            .map(TmfTraceElement::getElementUnderTraceFolder)
                            .collect(Collectors.toSet())
                            .equals(Set.copyOf(traces)))
                    .findFirst();
            IStatus status =
                    TmfOpenTraceHelper.openFromElement(earlier.isPresent() ? earlier.get() : create(folder, traces));
            return status.isOK() ? Optional.empty() : Optional.of(status.getMessage());
        } catch (CoreException e) {
            return Optional.of(e.getStatus().getMessage());
        }
    }

    private static TmfExperimentElement create(TmfExperimentFolder parent, List<TmfTraceElement> traces)
            throws CoreException {
        IFolder folder = IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> parent.getResource().getFolder("Comparison " + number))
                .filter(each -> !each.exists())
                .findFirst()
                .orElseThrow();
        folder.create(false, true, null);
        TmfExperimentElement experiment = parent.addExperiment(folder);
        traces.forEach(trace -> experiment.addTrace(trace, false));
        TmfTraceTypeUIUtils.setTraceType(folder, TmfTraceType.getTraceType(ComparedRuns.TYPE));
        return experiment;
    }
}
