package org.commglyph.ui;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.formats.Inbox;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.open.OpenTrace;
import org.commglyph.ui.open.TraceOpener;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.source.SourceMarkers;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.tracecompass.tmf.ui.widgets.virtualtable.TmfVirtualTable;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.PlatformUI;

/** Opens the traces that {@code commglyph open} names, now or later, and begins to mark source files. */
public final class Startup implements IStartup {
    @Override
    public void earlyStartup() {
        ActiveTrace.later(SourceMarkers::install);
        ActiveTrace.subscribe(new Presenter());
        ActiveTrace.later(() -> Display.getCurrent().addFilter(SWT.MenuDetect, Startup::forwardToEventsTable));
        ActiveTrace.later(OpenTrace::install);
        ActiveTrace.later(() -> obey(List.of(Platform.getApplicationArgs())));
        Thread listener = new Thread(Startup::listen, "Commglyph inbox");
        listener.setDaemon(true);
        listener.start();
    }

    private static void listen() {
        try {
            new Inbox(Platform.getLocation().toPath())
                    .serve(arguments -> ActiveTrace.later(() -> {
                        shell().setMinimized(false);
                        shell().forceActive();
                        obey(arguments);
                    }));
        } catch (IOException e) {
            Platform.getLog(Startup.class).warn("'commglyph open' cannot reach this IDE", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void obey(List<String> arguments) {
        paths(arguments, Inbox.SOURCE).forEach(Settings::addPassingFolder);
        paths(arguments, Inbox.OPEN).forEach(Startup::open);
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

    private static Stream<Path> paths(List<String> arguments, String prefix) {
        return arguments.stream()
                .filter(argument -> argument.startsWith(prefix))
                .map(argument -> Path.of(argument.substring(prefix.length())));
    }

    private static Shell shell() {
        return PlatformUI.getWorkbench().getWorkbenchWindows()[0].getShell();
    }

    /** Does what File > Open Trace does with a chosen file. */
    public static void open(Path trace) {
        new TraceOpener(TraceOpener.usualFolder(), shell()).open(trace);
    }
}
