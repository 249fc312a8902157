package org.commglyph.ui.open;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.expressions.EvaluationResult;
import org.eclipse.core.expressions.Expression;
import org.eclipse.core.expressions.ExpressionInfo;
import org.eclipse.core.expressions.IEvaluationContext;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.tracecompass.tmf.ui.dialog.TmfFileDialogFactory;
import org.eclipse.tracecompass.tmf.ui.project.model.ITmfProjectModelElement;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceFolder;
import org.eclipse.ui.ISources;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.handlers.IHandlerService;

/** Stands in for the handler of File > Open Trace, which has no way to name a trace or to say why a file is none. */
public final class OpenTrace extends AbstractHandler {
    private static final String COMMAND = "org.eclipse.linuxtools.tmf.ui.openFile";

    /** Trace Compass's own preference. */
    private static final String LAST_FILE = "PREF_LAST_OPEN_FILE_LOCATION";

    /** For as long as the workbench runs. */
    public static void install() {
        // A handler wins over the default one only with a condition, and this one always holds.
        Expression always = new Expression() {
            @Override
            public EvaluationResult evaluate(@Nullable IEvaluationContext context) {
                return EvaluationResult.TRUE;
            }

            @Override
            public void collectExpressionInfo(@Nullable ExpressionInfo info) {
                Objects.requireNonNull(info).addVariableNameAccess(ISources.ACTIVE_WORKBENCH_WINDOW_NAME);
            }
        };
        Objects.requireNonNull(PlatformUI.getWorkbench().getService(IHandlerService.class))
                .activateHandler(COMMAND, new OpenTrace(), always);
    }

    @Override
    public @Nullable Object execute(@Nullable ExecutionEvent event) {
        Shell shell = HandlerUtil.getActiveWorkbenchWindow(event).getShell();
        IEclipsePreferences preferences = InstanceScope.INSTANCE.getNode("org.eclipse.tracecompass.tmf.ui");
        FileDialog dialog = TmfFileDialogFactory.create(shell);
        dialog.setText("Open Trace");
        dialog.setFilterPath(new File(preferences.get(LAST_FILE, "")).getParent());
        String chosen = dialog.open();
        if (chosen != null) {
            preferences.put(LAST_FILE, chosen);
            new TraceOpener(folderOf(event), shell).open(Path.of(chosen));
        }
        return null;
    }

    /** That of a context menu, or else the usual one. */
    private static TmfTraceFolder folderOf(@Nullable ExecutionEvent event) {
        if (HandlerUtil.getActiveMenuSelection(event) instanceof IStructuredSelection selection
                && selection.getFirstElement() instanceof ITmfProjectModelElement element) {
            for (ITmfProjectModelElement each = element; each != null; each = each.getParent()) {
                if (each instanceof TmfTraceFolder folder) {
                    return folder;
                }
            }
        }
        return TraceOpener.usualFolder();
    }
}
