package org.commglyph.ui.view;

import java.util.Optional;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;

/** The choice among an experiment's runs, in a view's menu. */
final class RunMenu {
    private RunMenu() {}

    static void addTo(IMenuManager parent) {
        MenuManager menu = ViewActions.menu(
                "Sho&w Run",
                own -> ActiveTrace.all()
                        .forEach(run -> own.add(ViewActions.radio(
                                ViewActions.plainEntry(ActiveTrace.nameOf(run)),
                                ActiveTrace.get().equals(Optional.of(run)),
                                () -> ActiveTrace.choose(run)))));
        parent.add(menu);
        parent.addMenuListener(any -> {
            menu.setVisible(ActiveTrace.all().size() > 1);
            parent.update(true);
        });
    }
}
