package org.commglyph.ui.timeline;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.filter.Wildcards;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.scene.Grouping;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.explore.CallSites;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Navigator;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.trace.CallSite;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IContributionManager;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.ui.IWorkbenchActionConstants;

/** The Communication view's tool bar, its menu and its context menu. */
final class ChartMenus {
    /** A submenu lists at most so many things of a trace. */
    private static final int LISTED = 40;

    private final CommunicationView view;
    private final Exploration exploration;
    private final ChartCommands commands;

    ChartMenus(CommunicationView view, ChartCommands commands) {
        this.view = view;
        this.commands = commands;
        exploration = view.exploration();
    }

    private void addGroup(IContributionManager manager, Command... group) {
        Stream.of(group).map(commands::get).forEach(manager::add);
        manager.add(new Separator());
    }

    void fillToolBar(IToolBarManager tools) {
        for (TimeAxis axis : TimeAxis.values()) {
            Action choice = ViewActions.radio(title(axis), axis == TimeAxis.LOGICAL, () -> view.setAxis(axis));
            choice.setToolTipText(title(axis) + " Time (T)");
            exploration.addListener(
                    () -> choice.setChecked(view.canvas().viewport().axis() == axis));
            tools.add(choice);
        }
        tools.add(new Separator());
        addGroup(tools, Command.BACK, Command.FORWARD, Command.TYPICAL_ITERATION, Command.SHOW_ALL);
        addGroup(tools, Command.ZOOM_IN_TIME, Command.ZOOM_OUT_TIME, Command.ZOOM_IN_ROWS, Command.ZOOM_OUT_ROWS);
        Stream.of(Command.FIND, Command.FILTER, Command.CRITICAL_PATH, Command.LENS, Command.LEGEND)
                .map(commands::get)
                .forEach(tools::add);
    }

    /** The view's menu has all that the keyboard may need. */
    void fillMenu(IMenuManager menu) {
        addLook(menu);
        menu.add(ViewActions.menu("C&harm++ Rows", this::listCharmRows));
        menu.add(new Separator());
        addGroup(
                menu,
                Command.TYPICAL_ITERATION,
                Command.PREVIOUS_ITERATION,
                Command.NEXT_ITERATION,
                Command.PREVIOUS_OCCURRENCE,
                Command.NEXT_OCCURRENCE);
        addGroup(menu, Command.SWITCH_AXIS, Command.CRITICAL_PATH, Command.LENS, Command.LEGEND);
        addGroup(
                menu,
                Command.GO_TO,
                Command.FIND,
                Command.FIND_NEXT,
                Command.FIND_PREVIOUS,
                Command.FILTER,
                Command.CLEAR_FILTER);
        menu.add(commands.get(Command.SAVE_IMAGE));
    }

    MenuManager contextMenu() {
        return ViewActions.menu("", menu -> {
            exploration.item().ifPresent(item -> exploration.ask(explorer -> addItem(menu, explorer, item)));
            addGroup(
                    menu,
                    Command.ZOOM_TO_SELECTION,
                    Command.TYPICAL_ITERATION,
                    Command.SHOW_ALL,
                    Command.BACK,
                    Command.GO_TO);
            addLook(menu);
            addGroup(menu, Command.FILTER, Command.CLEAR_FILTER, Command.ADD_BOOKMARK);
            menu.add(new Separator(IWorkbenchActionConstants.MB_ADDITIONS));
            menu.add(commands.get(Command.PROPERTIES));
        });
    }

    private IMenuManager addItem(IMenuManager menu, Explorer explorer, Item item) {
        Run run = explorer.run();
        CallSites sites = CallSites.of(explorer.chart(), item);
        menu.add(commands.get(Command.OPEN_SOURCE));
        addSites(menu, "Open &Sending Call", sites.own().size() > 1 ? sites.own() : List.of());
        addSites(menu, "Open &Receiving Call", sites.receiving());
        addSites(menu, "Open &Caller", sites.callers());
        menu.add(new Separator());
        if (new Navigator(explorer).message().isPresent()) {
            addGroup(menu, Command.OTHER_END, Command.NEXT_MESSAGE);
        }
        if (new Navigator(explorer).cause().isPresent()) {
            addGroup(menu, Command.GO_TO_CAUSE);
        }
        if (item.patternIn(run).isPresent()) {
            addGroup(menu, Command.NEXT_OCCURRENCE, Command.PREVIOUS_OCCURRENCE);
        }
        if (item instanceof Item.Call own) {
            String name = run.trace().function(own.call()).name();
            menu.add(ViewActions.push(
                    ViewActions.plainEntry("Show Only " + name),
                    () -> exploration.change(
                            open -> open.setFilter(open.look().filter().withFunctions(Wildcards.of(name))))));
        }
        if (!(item instanceof Item.Glyph)) {
            addGroup(menu, Command.EXPAND);
        }
        return menu;
    }

    private void addSites(IMenuManager menu, String title, List<CallSite> sites) {
        if (!sites.isEmpty()) {
            menu.add(ViewActions.menu(title, own -> {
                for (CallSite site : sites.subList(0, Math.min(LISTED, sites.size()))) {
                    own.add(ViewActions.push(
                            ViewActions.plainEntry(site.toString()), () -> view.openSource(List.of(site))));
                }
            }));
        }
    }

    private void addLook(IMenuManager menu) {
        menu.add(ViewActions.menu(
                "&Messages",
                own -> addChoices(
                        own,
                        explorer -> List.of(MessageStyle.values()),
                        ChartMenus::title,
                        Look::messages,
                        (explorer, style) -> explorer.setLook(explorer.look().with(style)))));
        menu.add(ViewActions.menu("Colour &By", own -> {
            addChoices(
                    own,
                    explorer -> ColourBy.offered(explorer.trace()),
                    ColourBy::label,
                    Look::colourBy,
                    (explorer, choice) -> explorer.setLook(explorer.look().with(choice)));
            own.add(new Separator());
            own.add(commands.get(Command.EDIT_COLOURS));
        }));
        menu.add(ViewActions.menu("&Group Rows By", own -> {
            addChoices(
                    own,
                    explorer -> Stream.concat(Stream.of(Grouping.NONE), explorer.chart().groupings().stream())
                            .toList(),
                    Grouping::title,
                    look -> look.rows().grouping(),
                    Explorer::setGrouping);
            if (own.getItems().length == 1) {
                own.add(ViewActions.remark("The Trace Names No Nodes or Sub-Communicators"));
            }
        }));
    }

    private <T> void addChoices(
            IMenuManager menu,
            Function<Explorer, List<T>> choices,
            Function<T, String> label,
            Function<Look, T> current,
            BiConsumer<Explorer, T> choose) {
        for (T choice : exploration.ask(choices).orElse(List.of())) {
            boolean isChosen = exploration
                    .ask(explorer -> Objects.equals(choice, current.apply(explorer.look())))
                    .orElse(false);
            menu.add(ViewActions.radio(
                    ViewActions.plainEntry(label.apply(choice)),
                    isChosen,
                    () -> exploration.change(explorer -> choose.accept(explorer, choice))));
        }
    }

    private static String title(Enum<?> constant) {
        return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private void listCharmRows(IMenuManager menu) {
        Optional<CommunicationAnalysis> analysis = view.analysis()
                .filter(each -> each.namesChares() && view.chart().isPresent());
        boolean isByChare =
                exploration.ask(explorer -> explorer.trace().isByChare()).orElse(false);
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
