package org.commglyph.branding;

import java.util.stream.Stream;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.PlatformUI;

/** Gives a new workspace a window that the chart, the tables and the code fit in. */
public final class FirstStart implements IStartup {
    private static final String DONE = "windowSized";
    private static final int WIDTH = 1600;
    private static final int HEIGHT = 1000;

    @Override
    public void earlyStartup() {
        IEclipsePreferences preferences = InstanceScope.INSTANCE.getNode("org.commglyph.branding");
        if (!preferences.getBoolean(DONE, false)) {
            preferences.putBoolean(DONE, true);
            PlatformUI.getWorkbench()
                    .getDisplay()
                    .asyncExec(() -> Stream.of(PlatformUI.getWorkbench().getWorkbenchWindows())
                            .forEach(window -> enlarge(window.getShell())));
        }
    }

    private static void enlarge(Shell shell) {
        Rectangle room = shell.getMonitor().getClientArea();
        int width = Math.min(WIDTH, room.width);
        int height = Math.min(HEIGHT, room.height);
        shell.setBounds(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height);
    }
}
