package org.commglyph.ui.timeline;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.explore.CallSites;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Navigator;
import org.commglyph.trace.CallSite;
import org.commglyph.ui.dialogs.ColoursDialog;
import org.commglyph.ui.dialogs.GoToDialog;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.core.commands.common.NotDefinedException;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.commands.ActionHandler;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.contexts.IContextService;
import org.eclipse.ui.handlers.IHandlerService;

/** What each {@link Command} does, as an action for menus and as a handler for keys. */
final class ChartCommands {
    private static final String CONTEXT = "org.commglyph.ui.chart";

    private final CommunicationView view;
    private final Exploration exploration;
    private final Searches searches;
    private final Map<Command, Action> actions = new EnumMap<>(Command.class);

    ChartCommands(CommunicationView view) {
        this.view = view;
        exploration = view.exploration();
        searches = new Searches(view);
        view.getSite().getService(IContextService.class).activateContext(CONTEXT);
        Stream.of(Command.values()).forEach(this::register);
        exploration.addListener(this::enable);
    }

    Action get(Command command) {
        return Objects.requireNonNull(actions.get(command));
    }

    private void register(Command command) {
        org.eclipse.core.commands.Command declared =
                view.getSite().getService(ICommandService.class).getCommand(command.id());
        try {
            Action action = actionOf(command, declared.getName());
            action.setActionDefinitionId(command.id());
            actions.put(command, command.icon.isEmpty() ? action : ViewActions.withIcon(command.icon, action));
            view.getSite().getService(IHandlerService.class).activateHandler(command.id(), new ActionHandler(action));
        } catch (NotDefinedException e) {
            throw new IllegalStateException(command.id() + " is not in plugin.xml", e);
        }
    }

    private Action actionOf(Command command, String name) {
        return switch (command) {
            case LENS -> ViewActions.toggle(name, shown -> view.panel().lens().show(shown));
            case LEGEND -> ViewActions.toggle(name, shown -> view.panel().showLegend(shown));
            case CRITICAL_PATH ->
                ViewActions.toggle(name, shown -> exploration.changeLook(look -> look.with(look.delays(), shown)));
            default -> ViewActions.push(name, () -> run(command));
        };
    }

    private void enable() {
        exploration.ask(Explorer::look).map(Look::showsPath).ifPresent(get(Command.CRITICAL_PATH)::setChecked);
        actions.forEach((command, action) -> action.setEnabled(exploration
                .ask(explorer -> switch (command) {
                    case BACK -> explorer.canTravel(-1);
                    case FORWARD -> explorer.canTravel(1);
                    case CLEAR_FILTER -> explorer.look().filter().isOn();
                    default -> true;
                })
                .orElse(false)));
    }

    void run(Command command) {
        switch (command) {
            case BACK, FORWARD -> exploration.change(explorer -> explorer.travel(command == Command.BACK ? -1 : 1));
            case GO_TO -> goTo();
            case ZOOM_IN_TIME, ZOOM_OUT_TIME -> exploration.zoom(command == Command.ZOOM_IN_TIME ? 0.5 : 2, false);
            case ZOOM_IN_ROWS, ZOOM_OUT_ROWS -> exploration.zoom(command == Command.ZOOM_IN_ROWS ? 0.5 : 2, true);
            case ZOOM_TO_SELECTION -> exploration.navigate(Navigator::zoomToSelection, "Select something first.");
            case SHOW_ALL -> exploration.change(Explorer::showAll);
            case TYPICAL_ITERATION -> exploration.change(explorer -> new Navigator(explorer).showFirst());
            case PREVIOUS_ITERATION, NEXT_ITERATION ->
                exploration.navigate(
                        to -> to.nextTurn(command == Command.NEXT_ITERATION ? 1 : -1),
                        "There is no iteration in that direction.");
            case SWITCH_AXIS ->
                view.setAxis(
                        view.canvas().viewport().axis() == TimeAxis.LOGICAL ? TimeAxis.PHYSICAL : TimeAxis.LOGICAL);
            case PREVIOUS_OCCURRENCE, NEXT_OCCURRENCE ->
                exploration.navigate(
                        to -> to.nextOccurrence(command == Command.NEXT_OCCURRENCE ? 1 : -1),
                        exploration.item().isEmpty()
                                ? "Select a glyph first."
                                : "There is no occurrence in that direction.");
            case NEXT_MESSAGE ->
                exploration.navigate(Navigator::nextMessage, "Select a call that sends or receives first.");
            case OTHER_END ->
                exploration.navigate(
                        Navigator::goToOtherEnd, "Select a message first, whose other end the filter does not hide.");
            case EXPAND -> exploration.navigate(Navigator::toggleExpanded, "Select a call of the rank first.");
            case FILTER -> searches.editFilter();
            case CLEAR_FILTER -> exploration.change(explorer -> explorer.setFilter(Filter.NONE));
            case FIND -> searches.askAndFind();
            case FIND_NEXT, FIND_PREVIOUS -> searches.find(command == Command.FIND_NEXT ? 1 : -1);
            case OPEN_SOURCE -> open(CallSites::ownOf);
            case OPEN_RECEIVE -> open((chart, item) -> CallSites.of(chart, item).receiving());
            case PROPERTIES -> SafeRunner.run(() -> view.getSite().getPage().showView(IPageLayout.ID_PROP_SHEET));
            case ADD_BOOKMARK -> view.bookmarks().askAndAdd();
            case EDIT_COLOURS ->
                view.canvas()
                        .picture()
                        .flatMap(picture ->
                                new ColoursDialog(view.getSite().getShell(), picture.keys(), Settings.colours()).ask())
                        .ifPresent(Settings::setColours);
            case SAVE_IMAGE -> new ImageSaver(view).askAndSave();
            case GO_TO_CAUSE ->
                exploration.navigate(
                        Navigator::goToCause,
                        exploration.item().isEmpty()
                                ? "Select a call that waits first."
                                : "This waits for no rank that is shown.");
            case LENS, LEGEND, CRITICAL_PATH -> get(command).run();
        }
    }

    /** While a trace is followed, the chart may be another by the time that the dialog closes. */
    private void goTo() {
        new GoToDialog(
                        view.getSite().getShell(),
                        trip -> exploration.ask(explorer -> {
                            trip.check(explorer);
                            return trip;
                        }))
                .ask()
                .ifPresent(trip -> exploration.change(explorer -> {
                    try {
                        trip.take(new Navigator(explorer));
                    } catch (IllegalArgumentException e) {
                        exploration.say(String.valueOf(e.getMessage()));
                    }
                }));
    }

    private void open(BiFunction<Chart, Item, List<CallSite>> sites) {
        exploration
                .askOfItem(sites)
                .ifPresentOrElse(view::openSource, () -> exploration.say("Select a glyph, a call or a message first."));
    }
}
