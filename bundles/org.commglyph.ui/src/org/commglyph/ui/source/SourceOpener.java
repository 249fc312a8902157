package org.commglyph.ui.source;

import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.analysis.source.Mapping;
import org.commglyph.analysis.source.Passage;
import org.commglyph.formats.io.Tracers;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Provenance;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.dialogs.LocateDialog;
import org.commglyph.ui.settings.Settings;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IWorkbenchPage;

/** Finds a call site's file, and asks once where that takes the user's help. */
public record SourceOpener(IWorkbenchPage page, ParallelTrace trace) {
    static final String TITLE = "Open Source";

    /** Opens the first of some sites. With none, it says how to record them. */
    public void open(List<CallSite> sites) {
        if (sites.isEmpty()) {
            Provenance provenance = ActiveTrace.chartOf(trace)
                    .flatMap(shared ->
                            shared.use(chart -> chart.trace().summary().provenance()))
                    .orElse(Provenance.UNKNOWN);
            MessageDialog.openInformation(page.getWorkbenchWindow().getShell(), TITLE, Tracers.adviceFor(provenance));
            return;
        }
        CallSite site = sites.get(0);
        Job.create("Finding " + Words.printable(site.toString()), (ICoreRunnable) monitor -> {
                    List<Passage> found = Finders.of(trace, monitor).find(site);
                    ActiveTrace.later(() -> choose(site, found));
                })
                .schedule();
    }

    private void choose(CallSite site, List<Passage> found) {
        Shell shell = page.getWorkbenchWindow().getShell();
        if (shell == null || shell.isDisposed()) {
            return;
        }
        if (found.size() == 1) {
            SourceEditors.show(page, found.get(0));
            return;
        }
        String sought =
                site.file().isEmpty() ? "the definition of " + site.caller().name() : site.file();
        String question = found.isEmpty()
                ? "Where is " + sought
                        + "? It is not in the workspace, in the source folders or beside the trace."
                        + " Name the file, or a folder to search."
                : "Which of these has " + sought + "?";
        new LocateDialog(
                        shell,
                        TITLE,
                        question + " Your answer is remembered, under Preferences > Commglyph.",
                        found.stream().map(Passage::file).toList(),
                        Files::exists)
                .ask()
                .ifPresent(chosen -> {
                    if (Files.isDirectory(chosen)) {
                        Settings.setFolders(Stream.concat(Stream.of(chosen.toString()), Settings.folders().stream())
                                .toList());
                    } else {
                        Settings.setMappings(Stream.concat(
                                        Stream.of(Mapping.learn(trace.getPath(), site, chosen)),
                                        Settings.mappings().stream())
                                .toList());
                    }
                    open(List.of(site));
                });
    }
}
