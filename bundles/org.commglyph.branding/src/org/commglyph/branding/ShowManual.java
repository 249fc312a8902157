package org.commglyph.branding;

import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.program.Program;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.handlers.HandlerUtil;
import org.osgi.framework.FrameworkUtil;

/** Help > Manual: opens it in the desktop's browser. */
public final class ShowManual extends AbstractHandler {
    private static final String TITLE = "Manual";

    @Override
    public @Nullable Object execute(@Nullable ExecutionEvent event) {
        Shell shell = HandlerUtil.getActiveShell(event);
        Path folder = Platform.getStateLocation(FrameworkUtil.getBundle(Manual.class))
                .append("manual")
                .toPath();
        try {
            Path page = Manual.writeTo(folder);
            if (!Program.launch(page.toString())) {
                MessageDialog.openInformation(shell, TITLE, "No browser could be started. The manual is " + page);
            }
        } catch (IOException e) {
            MessageDialog.openError(shell, TITLE, "The manual could not be written to " + folder + ": " + e);
        }
        return null;
    }
}
