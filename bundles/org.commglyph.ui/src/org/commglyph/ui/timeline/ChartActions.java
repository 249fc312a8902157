package org.commglyph.ui.timeline;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import org.commglyph.chart.MessageStyle;
import org.commglyph.chart.TimeAxis;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.ui.IActionBars;

/** The Communication view's tool bar and menu. */
final class ChartActions {
    private final Map<TimeAxis, Action> axes = new EnumMap<>(TimeAxis.class);

    void show(TimeAxis shown) {
        axes.forEach((axis, action) -> action.setChecked(axis == shown));
    }

    void contribute(CommunicationView view, IActionBars bars) {
        IToolBarManager tools = bars.getToolBarManager();
        axes.put(TimeAxis.LOGICAL, radio("Logical time", true, () -> view.setAxis(TimeAxis.LOGICAL)));
        axes.put(TimeAxis.PHYSICAL, radio("Physical time", false, () -> view.setAxis(TimeAxis.PHYSICAL)));
        axes.values().forEach(tools::add);
        tools.add(new Separator());
        tools.add(button(
                "Zoom In on Time (+, Ctrl+Wheel)",
                "time-in",
                () -> view.move(view.canvas().viewport().zoomTime(ChartInput.ZOOM_IN, 0.5))));
        tools.add(button(
                "Zoom Out of Time (-)",
                "time-out",
                () -> view.move(view.canvas().viewport().zoomTime(ChartInput.ZOOM_OUT, 0.5))));
        tools.add(button(
                "Zoom In on Ranks (Ctrl+Shift+Wheel)",
                "ranks-in",
                () -> view.move(view.canvas().viewport().zoomRanks(0.5, 0.5))));
        tools.add(button(
                "Zoom Out of Ranks",
                "ranks-out",
                () -> view.move(view.canvas().viewport().zoomRanks(2, 0.5))));
        tools.add(button("Show the Whole Run (Home)", "all", view::showAll));

        MenuManager styles = new MenuManager("Messages");
        for (MessageStyle style : MessageStyle.values()) {
            String name = style.name().charAt(0) + style.name().substring(1).toLowerCase(Locale.ROOT);
            styles.add(
                    radio(name, style == MessageStyle.AUTO, () -> view.canvas().setMessageStyle(style)));
        }
        bars.getMenuManager().add(styles);
    }

    static Action radio(String text, boolean checked, Runnable choose) {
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

    private static Action button(String text, String icon, Runnable press) {
        Action button = push(text, press);
        button.setImageDescriptor(ImageDescriptor.createFromFile(ChartActions.class, "/icons/" + icon + ".svg"));
        return button;
    }

    static Action push(String text, Runnable press) {
        return new Action(text) {
            @Override
            public void run() {
                press.run();
            }
        };
    }
}
