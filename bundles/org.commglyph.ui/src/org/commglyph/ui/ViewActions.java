package org.commglyph.ui;

import java.util.function.Consumer;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.resource.ImageDescriptor;

/** Makes the actions of tool bars and menus. */
public final class ViewActions {
    private ViewActions() {}

    public static Action radio(String text, boolean checked, Runnable choose) {
        Action action = new Action(text, IAction.AS_RADIO_BUTTON) {
            @Override
            public void run() {
                if (isChecked()) {
                    choose.run();
                }
            }
        };
        action.setChecked(checked);
        return action;
    }

    public static Action toggle(String text, String icon, Consumer<Boolean> set) {
        return withIcon(icon, new Action(text, IAction.AS_CHECK_BOX) {
            @Override
            public void run() {
                set.accept(isChecked());
            }
        });
    }

    public static Action button(String text, String icon, Runnable press) {
        return withIcon(icon, push(text, press));
    }

    public static Action push(String text, Runnable press) {
        return new Action(text) {
            @Override
            public void run() {
                press.run();
            }
        };
    }

    private static Action withIcon(String icon, Action action) {
        action.setImageDescriptor(ImageDescriptor.createFromFile(ViewActions.class, "/icons/" + icon + ".svg"));
        return action;
    }
}
