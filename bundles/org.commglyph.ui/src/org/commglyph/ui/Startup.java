package org.commglyph.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.source.SourceMarkers;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.tracecompass.tmf.core.TmfCommonConstants;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfOpenTraceHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfProjectRegistry;
import org.eclipse.tracecompass.tmf.ui.widgets.virtualtable.TmfVirtualTable;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.PlatformUI;

/** Opens the traces that {@code commglyph open} names, and begins to mark source files. */
public final class Startup implements IStartup {
    @Override
    public void earlyStartup() {
        arguments("--commglyph-source=").forEach(Settings::addPassingFolder);
        ActiveTrace.later(SourceMarkers::install);
        Presenter presenter = new Presenter();
        TmfSignalManager.register(presenter);
        ActiveTrace.later(() -> Display.getCurrent().disposeExec(() -> TmfSignalManager.deregister(presenter)));
        ActiveTrace.later(() -> Display.getCurrent().addFilter(SWT.MenuDetect, Startup::forwardToEventsTable));
        List<Path> traces = arguments("--commglyph-open=");
        PlatformUI.getWorkbench().getDisplay().asyncExec(() -> traces.forEach(Startup::open));
    }

    /**
     * Trace Compass 6.2 listens on the table's parent, which today's SWT does not tell, and then fails to fill its
     * menu.
     */
    private static void forwardToEventsTable(Event detected) {
        if (detected.widget instanceof Table table && table.getParent() instanceof TmfVirtualTable parent) {
            Event copy = new Event();
            copy.x = detected.x;
            copy.y = detected.y;
            parent.notifyListeners(SWT.MenuDetect, copy);
        }
    }

    private static List<Path> arguments(String prefix) {
        return Stream.of(Platform.getApplicationArgs())
                .filter(argument -> argument.startsWith(prefix))
                .map(argument -> Path.of(argument.substring(prefix.length())))
                .toList();
    }

    /** Does what File > Open Trace does with a chosen file. */
    public static void open(Path trace) {
        Shell shell = PlatformUI.getWorkbench().getWorkbenchWindows()[0].getShell();
        IProject project = TmfProjectRegistry.createProject(
                TmfCommonConstants.DEFAULT_TRACE_PROJECT_NAME, null, new NullProgressMonitor());
        IStatus status;
        try {
            status = TmfOpenTraceHelper.openTraceFromPath(
                    TmfProjectRegistry.getProject(project, true).getTracesFolder(), trace.toString(), shell);
        } catch (CoreException e) {
            status = e.getStatus();
        }
        if (!status.isOK()) {
            Platform.getLog(Startup.class).log(status);
        }
    }
}
