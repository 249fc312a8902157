package org.commglyph.ui.widgets;

import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.commglyph.trace.text.Words;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuListener;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.action.MenuManager;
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

    public static Action toggle(String text, Consumer<Boolean> set) {
        return new Action(text, IAction.AS_CHECK_BOX) {
            @Override
            public void run() {
                set.accept(isChecked());
            }
        };
    }

    /** A submenu that is filled anew each time that it shows. */
    public static MenuManager menu(String text, IMenuListener filler) {
        MenuManager menu = new MenuManager(text);
        menu.setRemoveAllWhenShown(true);
        menu.addMenuListener(filler);
        return menu;
    }

    /** An entry that only says something. */
    public static Action remark(String text) {
        Action remark = push(text, () -> {});
        remark.setEnabled(false);
        return remark;
    }

    /** Text from a trace, for a widget that reads "&" as a mnemonic. */
    public static String plain(String text) {
        return LegacyActionTools.escapeMnemonics(Words.printable(text));
    }

    /** The same for an action, which also reads what follows the last "@" as a key. */
    public static String plainEntry(String text) {
        return plain(text) + (text.contains("@") ? "@" : "");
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

    public static Action withIcon(String icon, Action action) {
        action.setImageDescriptor(ImageDescriptor.createFromFile(ViewActions.class, "/icons/" + icon + ".svg"));
        return action;
    }

    /** {@code zoom} takes the factor by which the time in view grows. */
    public static void addZoom(IToolBarManager tools, Runnable showAll, DoubleConsumer zoom) {
        tools.add(button("Show All", "all", showAll));
        tools.add(button("Zoom In", "time-in", () -> zoom.accept(0.5)));
        tools.add(button("Zoom Out", "time-out", () -> zoom.accept(2)));
    }
}
