package org.commglyph.ui.open;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.formats.TraceSource;
import org.commglyph.trace.text.TraceException;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.tracecompass.tmf.core.TmfCommonConstants;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceImportException;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceType;
import org.eclipse.tracecompass.tmf.core.project.model.TraceTypeHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfOpenTraceHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfProjectRegistry;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceElement;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceFolder;

/** Opens the trace that a file belongs to, or says why there is none. Others' traces are left to Trace Compass. */
public record TraceOpener(TmfTraceFolder folder, Shell shell) {
    /** Whether the id is of one of our trace types. */
    public static boolean isOurs(@Nullable String type) {
        return String.valueOf(type).startsWith("org.commglyph.tmf.");
    }

    public static TmfTraceFolder usualFolder() {
        IProject project = TmfProjectRegistry.createProject(
                TmfCommonConstants.DEFAULT_TRACE_PROJECT_NAME, null, new NullProgressMonitor());
        return Objects.requireNonNull(
                TmfProjectRegistry.getProject(project, true).getTracesFolder());
    }

    public void open(Path file) {
        try {
            IStatus status = attempt(file.toAbsolutePath());
            if (!status.isOK()) {
                throw new CoreException(status);
            }
        } catch (IOException e) {
            refuse(String.valueOf(TraceSource.explain(file, e).getMessage()));
        } catch (CoreException | TmfTraceImportException e) {
            refuse(file + ": " + e.getMessage());
        }
    }

    private void refuse(String reason) {
        MessageDialog.openError(shell, "Open Trace", ViewActions.plain(reason));
    }

    private IStatus attempt(Path file) throws IOException, CoreException, TmfTraceImportException {
        TraceLinks links = new TraceLinks(folder);
        Path entry = file;
        try {
            TraceSource source = TraceSource.at(file);
            entry = source.format().isFolder()
                            && !source.isArchive()
                            && source.file().equals(file)
                            && !Files.isDirectory(file)
                    ? file.resolveSibling("")
                    : source.file();
        } catch (TraceException e) {
            // The user may have given it a type that does not recognise it.
            Optional<TmfTraceElement> typed = links.to(file).filter(link -> link.getTraceType() != null);
            if (typed.isPresent()) {
                return TmfOpenTraceHelper.openFromElement(typed.get());
            }
            if (isInFolderTrace(file)) {
                return TmfOpenTraceHelper.openTraceFromPath(folder, file.toString(), shell);
            }
            if (!Files.isRegularFile(file) || typesOf(file).isEmpty()) {
                throw e;
            }
        }
        List<TraceTypeHelper> types = typesOf(entry);
        if (types.isEmpty()) {
            throw new TraceException(entry, "its trace type is turned off in the preferences");
        }
        return isOurs(types.get(0).getTraceTypeId())
                ? TmfOpenTraceHelper.openFromElement(links.make(entry, types.get(0)))
                : TmfOpenTraceHelper.openTraceFromPath(folder, entry.toString(), shell);
    }

    /** Trace Compass looks two folders up. */
    private static boolean isInFolderTrace(Path file) {
        return Stream.iterate(file, Objects::nonNull, Path::getParent)
                .limit(3)
                .anyMatch(each -> Files.isDirectory(each) && TmfTraceType.isDirectoryTrace(each.toString()));
    }

    private static List<TraceTypeHelper> typesOf(Path file) throws TmfTraceImportException {
        return TmfTraceType.selectTraceType(file.toString(), null);
    }
}
