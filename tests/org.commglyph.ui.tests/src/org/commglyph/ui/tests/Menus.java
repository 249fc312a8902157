package org.commglyph.ui.tests;

import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;

/** The window's menu bar. */
final class Menus {
    private Menus() {}

    /** Fills one of its menus as a click does, for {@link Widgets#choose}. */
    static Menu show(String title) {
        Menu menu = Stream.of(InWorkbench.page()
                        .getWorkbenchWindow()
                        .getShell()
                        .getMenuBar()
                        .getItems())
                .filter(item -> item.getText().replace("&", "").equals(title))
                .findFirst()
                .orElseThrow()
                .getMenu();
        menu.notifyListeners(SWT.Show, new Event());
        return menu;
    }
}
