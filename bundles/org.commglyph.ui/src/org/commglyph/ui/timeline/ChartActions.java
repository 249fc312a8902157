package org.commglyph.ui.timeline;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.commglyph.chart.MessageStyle;
import org.commglyph.chart.TimeAxis;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.ui.ViewActions;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.ui.IActionBars;

/** The Communication view's tool bar and menu. */
final class ChartActions {
    private final Map<TimeAxis, Action> axes = new EnumMap<>(TimeAxis.class);

    void show(TimeAxis shown) {
        axes.forEach((axis, action) -> action.setChecked(axis == shown));
    }

    void contribute(CommunicationView view, IActionBars bars) {
        IToolBarManager tools = bars.getToolBarManager();
        axes.put(TimeAxis.LOGICAL, ViewActions.radio("Logical time", true, () -> view.setAxis(TimeAxis.LOGICAL)));
        axes.put(TimeAxis.PHYSICAL, ViewActions.radio("Physical time", false, () -> view.setAxis(TimeAxis.PHYSICAL)));
        axes.values().forEach(tools::add);
        tools.add(new Separator());
        tools.add(ViewActions.button(
                "Zoom In on Time (+, Ctrl+Wheel)",
                "time-in",
                () -> view.move(view.canvas().viewport().zoomTime(ChartInput.ZOOM_IN, 0.5))));
        tools.add(ViewActions.button(
                "Zoom Out of Time (-)",
                "time-out",
                () -> view.move(view.canvas().viewport().zoomTime(ChartInput.ZOOM_OUT, 0.5))));
        tools.add(ViewActions.button(
                "Zoom In on Ranks (Ctrl+Shift+Wheel)",
                "ranks-in",
                () -> view.move(view.canvas().viewport().zoomRanks(0.5, 0.5))));
        tools.add(ViewActions.button(
                "Zoom Out of Ranks",
                "ranks-out",
                () -> view.move(view.canvas().viewport().zoomRanks(2, 0.5))));
        tools.add(ViewActions.button("Show the Whole Run (Home)", "all", view::showAll));
        tools.add(ViewActions.toggle("Legend of the Glyphs", "legend", view::showLegend));

        MenuManager styles = new MenuManager("Messages");
        for (MessageStyle style : MessageStyle.values()) {
            String name = style.name().charAt(0) + style.name().substring(1).toLowerCase(Locale.ROOT);
            styles.add(ViewActions.radio(
                    name, style == MessageStyle.AUTO, () -> view.canvas().setMessageStyle(style)));
        }
        bars.getMenuManager().add(styles);
        MenuManager rows = new MenuManager("Charm++ Rows");
        rows.setRemoveAllWhenShown(true);
        rows.addMenuListener(menu -> listRows(view, menu));
        bars.getMenuManager().add(rows);
    }

    private static void listRows(CommunicationView view, IMenuManager menu) {
        Optional<CommunicationAnalysis> analysis = view.analysis()
                .filter(each -> each.namesChares() && view.chart().isPresent());
        boolean isByChare =
                view.canvas().ask(chart -> chart.run().trace().isByChare()).orElse(false);
        for (boolean chares : new boolean[] {true, false}) {
            Action choice = ViewActions.radio(
                    chares ? "Chares" : "Processors",
                    chares == isByChare,
                    () -> analysis.ifPresent(each -> each.setByChare(chares)));
            choice.setEnabled(analysis.isPresent());
            menu.add(choice);
        }
    }
}
