package org.commglyph.ui.source;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.commglyph.analysis.source.Passage;
import org.commglyph.analysis.source.SourceFinder;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Words;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.dialogs.ElementListSelectionDialog;
import org.eclipse.ui.editors.text.EditorsUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.texteditor.ITextEditor;

/** Opens a call site in a text editor. A path from a trace is never handed to any other program. */
public final class SourceOpener {
    private static final String TITLE = "Open Source";
    private static final int ANY_DEPTH = 32;
    /** The folders that the user named since the IDE started. */
    private static final List<Path> FOLDERS = new CopyOnWriteArrayList<>();

    private final IWorkbenchPage page;
    private final Path trace;

    public SourceOpener(IWorkbenchPage page, Path trace) {
        this.page = page;
        this.trace = trace;
    }

    public static void addFolder(Path folder) {
        FOLDERS.add(0, folder);
    }

    /** Opens the first of a pattern's sites. */
    public void open(List<CallSite> sites) {
        if (sites.isEmpty()) {
            MessageDialog.openInformation(shell(), TITLE, """
                    The trace does not say where this call was made. To record that:

                    SimGrid: compile with smpicc -trace-call-location, and run with --cfg=smpi/trace-call-location:1.
                    Score-P: keep compiler instrumentation on, or set SCOREP_ENABLE_UNWINDING=true for lines.
                    EZTrace records no source locations.""");
            return;
        }
        CallSite site = sites.get(0);
        Display display = shell().getDisplay();
        Job.create("Finding " + site, (ICoreRunnable) monitor -> {
                    List<Passage> found = new SourceFinder(
                                    List.of(),
                                    roots(),
                                    (task, done) -> SubMonitor.convert(monitor).checkCanceled())
                            .find(site);
                    display.asyncExec(() -> choose(site, found));
                })
                .schedule();
    }

    private List<SourceFinder.Root> roots() {
        List<SourceFinder.Root> roots = new ArrayList<>();
        FOLDERS.forEach(folder -> roots.add(new SourceFinder.Root(folder, ANY_DEPTH)));
        for (IProject project : ResourcesPlugin.getWorkspace().getRoot().getProjects()) {
            IPath location = project.getLocation();
            if (project.isOpen() && location != null) {
                roots.add(new SourceFinder.Root(location.toFile().toPath(), ANY_DEPTH));
            }
        }
        // A trace is often written beside the code, or in a folder under it.
        roots.add(new SourceFinder.Root(trace.resolve(Files.isDirectory(trace) ? "." : ".."), 2));
        roots.add(new SourceFinder.Root(trace.resolve(Files.isDirectory(trace) ? ".." : "../.."), 2));
        return roots;
    }

    private void choose(CallSite site, List<Passage> found) {
        if (shell() == null || shell().isDisposed()) {
            return;
        }
        if (found.isEmpty()) {
            askForFolder(site);
        } else if (found.size() == 1) {
            show(found.get(0));
        } else {
            ElementListSelectionDialog dialog = new ElementListSelectionDialog(
                    shell(),
                    LabelProvider.createTextProvider(
                            each -> ((Passage) each).file().toString()));
            dialog.setTitle(TITLE);
            dialog.setMessage(plain("Several files may hold " + site + ":"));
            dialog.setElements(found.toArray());
            if (dialog.open() == Window.OK) {
                show((Passage) dialog.getFirstResult());
            }
        }
    }

    private void askForFolder(CallSite site) {
        String missing = site.file().isEmpty() ? site.caller().name() : site.file();
        String message = plain(missing + " is not in the workspace, the source folders, or beside the trace.");
        if (MessageDialog.open(MessageDialog.QUESTION, shell(), TITLE, message, SWT.NONE, "Choose &Folder…", "Cancel")
                == 0) {
            String folder = new DirectoryDialog(shell()).open();
            if (folder != null) {
                addFolder(Path.of(folder));
                open(List.of(site));
            }
        }
    }

    private void show(Passage passage) {
        try {
            IEditorPart part = IDE.openEditor(page, passage.file().toUri(), EditorsUI.DEFAULT_TEXT_EDITOR_ID, true);
            ITextEditor editor = Adapters.adapt(part, ITextEditor.class);
            if (editor != null) {
                IDocument document = editor.getDocumentProvider().getDocument(editor.getEditorInput());
                IRegion line = document.getLineInformation(passage.line() - 1);
                String text = document.get(line.getOffset(), line.getLength());
                String wanted =
                        passage.name().isEmpty() || !text.contains(passage.name()) ? text.strip() : passage.name();
                editor.selectAndReveal(line.getOffset() + text.indexOf(wanted), wanted.length());
            }
        } catch (BadLocationException e) {
            MessageDialog.openWarning(
                    shell(),
                    TITLE,
                    plain(passage.file() + " has no line " + passage.line() + ". It may have changed since the run."));
        } catch (PartInitException e) {
            MessageDialog.openError(shell(), TITLE, plain(passage.file() + ": " + e.getMessage()));
        }
    }

    private static String plain(String text) {
        return LegacyActionTools.escapeMnemonics(Words.printable(text));
    }

    private Shell shell() {
        return page.getWorkbenchWindow().getShell();
    }
}
