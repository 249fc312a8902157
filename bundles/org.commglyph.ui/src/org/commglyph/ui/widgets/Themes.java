package org.commglyph.ui.widgets;

import org.commglyph.display.draw.Palette;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.settings.Settings;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Finds the colours to draw in. */
public final class Themes {
    private Themes() {}

    /** Eclipse's theme styles a view's parent. Without one, the system's does. */
    public static boolean isDark(Composite viewParent) {
        return viewParent.getBackground().getRGB().getHSB()[2] < 0.5;
    }

    /**
     * The screen's pixels for each of a chart's. Asking waits for the display's server, so it is not done for each
     * frame.
     */
    public static int densityOf(Control control) {
        return control.getMonitor().getZoom() > 100 ? 2 : 1;
    }

    /** With the user's own colours. */
    public static Palette paletteOf(Composite viewParent) {
        return (isDark(viewParent) ? Palette.DARK : Palette.LIGHT).with(Settings.colours());
    }

    /** Tells of changes to the user's colours on the UI thread, while a control is there. */
    public static void watch(Control control, Runnable listener) {
        IEclipsePreferences.IPreferenceChangeListener colours = event -> ActiveTrace.later(() -> {
            if (!control.isDisposed()) {
                listener.run();
            }
        });
        Settings.node().addPreferenceChangeListener(colours);
        control.addListener(SWT.Dispose, event -> Settings.node().removePreferenceChangeListener(colours));
    }
}
