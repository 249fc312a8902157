package org.commglyph.ui.timeline;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.program.Operation;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.explore.Explorer;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.tmf.Shared;
import org.commglyph.tmf.Stage;
import org.commglyph.trace.Abridgement;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.active.MoveSignal;
import org.commglyph.ui.active.PatternSelectedSignal;
import org.commglyph.ui.active.ScopeChangedSignal;
import org.commglyph.ui.active.SharedTime;
import org.commglyph.ui.view.AnalysisView;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceClosedSignal;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.signal.TmfTimeViewAlignmentInfo;
import org.eclipse.tracecompass.tmf.ui.signal.TmfTimeViewAlignmentSignal;
import org.eclipse.tracecompass.tmf.ui.views.ITmfTimeAligned;
import org.eclipse.ui.IMemento;
import org.eclipse.ui.IViewSite;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;

/**
 * All ranks over logical or physical time, with a glyph on each round. Its window and selection are Trace Compass's.
 */
public final class CommunicationView extends AnalysisView implements ITmfTimeAligned {
    public static final String ID = MoveSignal.VIEW;

    /** The share of its width that the plot keeps at least. It is not aligned with a narrower view. */
    private static final double LEAST_ALIGNED = 2 / 3.0;

    private final Exploration exploration = new Exploration(this::say);
    private final Explorers explorers = new Explorers();

    private final Choices choices = new Choices();
    private final Bookmarks bookmarks = new Bookmarks(this);
    private final Summariser summariser = new Summariser(exploration);
    private final Action follow = ViewActions.withIcon(
            "follow", ViewActions.toggle("Follow", isOn -> analysis().ifPresent(own -> own.setFollowing(isOn))));
    private Filter filter = Filter.NONE;

    /** The trace whose picture the canvases may still have. */
    private Optional<ParallelTrace> drawn = Optional.empty();

    private @Nullable ChartPanel panel;
    private @Nullable ChartCommands commands;
    private @Nullable TimeLink link;

    public CommunicationView() {
        super(ID);
    }

    public Exploration exploration() {
        return exploration;
    }

    public ChartPanel panel() {
        return Objects.requireNonNull(panel);
    }

    public ChartCanvas canvas() {
        return panel().canvas();
    }

    Bookmarks bookmarks() {
        return bookmarks;
    }

    public TraceActions traceActions() {
        return new TraceActions(this);
    }

    @Override
    public void init(@Nullable IViewSite site, @Nullable IMemento memento) throws PartInitException {
        super.init(site, memento);
        Optional.ofNullable(memento).ifPresent(choices::restore);
        Optional.ofNullable(memento).ifPresent(explorers::restore);
    }

    @Override
    public void saveState(@Nullable IMemento memento) {
        Optional.ofNullable(commands).ifPresent(all -> {
            choices.showsLens = all.get(Command.LENS).isChecked();
            choices.showsLegend = all.get(Command.LEGEND).isChecked();
        });
        choices.save(Objects.requireNonNull(memento));
        explorers.save(memento);
    }

    @Override
    protected Control createContent(Composite parent) {
        ChartCommands all = new ChartCommands(this);
        commands = all;
        panel = new ChartPanel(parent, exploration, () -> all.run(Command.FILTER));
        ChartMenus menus = new ChartMenus(this, all);
        follow.setToolTipText("Follow the Trace While It Is Written");
        getViewSite().getActionBars().getToolBarManager().add(follow);
        getViewSite().getActionBars().getToolBarManager().add(new Separator());
        menus.fillToolBar(getViewSite().getActionBars().getToolBarManager());
        menus.fillMenu(getViewSite().getActionBars().getMenuManager());
        getViewSite().getActionBars().getMenuManager().add(follow);
        traceActions().contribute(getViewSite().getActionBars().getMenuManager());

        exploration.addItemListener(this::describe);
        MenuManager context = menus.contextMenu();
        getSite().registerContextMenu(context, getSite().getSelectionProvider());
        Runnable open = () -> all.run(Command.OPEN_SOURCE);
        for (ChartCanvas each : List.of(canvas(), panel().lens().canvas())) {
            new Pointing(each, exploration, context, open);
            new ChartKeys(canvas(), exploration, open).listenTo(each);
        }
        new Gestures(canvas(), exploration);

        all.get(Command.LENS).setChecked(choices.showsLens);
        all.get(Command.LEGEND).setChecked(choices.showsLegend);
        Stream.of(Command.LENS, Command.LEGEND).forEach(all::run);
        exploration.addListener(() -> exploration.ask(Explorer::look).ifPresent(choices::note));
        exploration.addItemListener(this::tellPattern);
        exploration.addListener(() -> tellFilter(exploration.filter()));
        exploration.tell();
        link = new TimeLink(this);
        TmfSignalManager.register(link);
        ResourcesPlugin.getWorkspace().addResourceChangeListener(bookmarks, IResourceChangeEvent.POST_CHANGE);
        return panel();
    }

    @Override
    public void dispose() {
        ResourcesPlugin.getWorkspace().removeResourceChangeListener(bookmarks);
        Optional.ofNullable(link).ifPresent(TmfSignalManager::deregister);
        summariser.cancel();
        tellFilter(Filter.NONE);
        super.dispose();
    }

    @Override
    protected Optional<Shared<Chart>> chartOf(Stage stage) {
        return stage instanceof Stage.Working working ? working.preview() : super.chartOf(stage);
    }

    @TmfSignalHandler
    public void forget(TmfTraceClosedSignal signal) {
        later(() -> explorers.forget(TmfTraceManager.getTraceSet(signal.getTrace())));
    }

    @Override
    protected void chartChanged() {
        setTitleToolTip(trace().map(ITmfTrace::getPath).orElse(""));
        exploration.end();
        if (!drawn.equals(trace())) {
            drawn = trace();
            List.of(canvas(), panel().lens().canvas()).forEach(ChartCanvas::dropLeftover);
        }
        trace().ifPresent(trace -> chart().ifPresent(shared ->
                explorers.of(trace, shared).ifPresent(explorer -> exploration.begin(shared, explorer))));
        Objects.requireNonNull(link).follow(explorer -> {
            choices.applyTo(explorer);
            explorer.setLook(panel().dressed(explorer.look()));
            explorer.takeDelays();
            // Trace Compass has no window yet while only the trace's beginning has been read.
            if (trace().filter(ParallelTrace::isLoaded).isPresent()
                    && !explorer.window().equals(SharedTime.window())) {
                explorer.place(explorer.over(SharedTime.window()));
            }
        });
        bookmarks.refresh();
    }

    @Override
    protected void refreshed() {
        trace().ifPresent(trace -> analysis().ifPresent(analysis -> placeFirst(trace, analysis)));
        follow.setEnabled(trace().filter(ParallelTrace::canBeFollowed).isPresent());
        follow.setChecked(analysis().filter(CommunicationAnalysis::follows).isPresent());
        setContentDescription(Words.printable(exploration
                .find(explorer -> explorer.trace().abridgement().map(Abridgement::describe))
                .or(() -> trace().filter(own -> !own.isLoaded() && chart().isPresent())
                        .map(any -> "The trace's beginning, while the rest is read"))
                .or(() -> analysis().map(CommunicationAnalysis::describeFollowing))
                .filter(text -> !text.isEmpty())
                .orElse(whichOfSeveral())));
    }

    @Override
    protected void delaysFound() {
        exploration.change(Explorer::takeDelays);
        describe(exploration.item());
    }

    /** Iterations are known with the delays. A trace that is followed stays whole, so that what is new shows. */
    private void placeFirst(ParallelTrace trace, CommunicationAnalysis analysis) {
        if (chart().isPresent()
                && chart().equals(analysis.delayStage().result())
                && explorers.needsPlace(trace)
                && !analysis.follows()) {
            exploration.change(explorer -> explorers.placeFirst(trace, explorer));
        }
    }

    public TimeAxis axis() {
        return exploration.ask(Explorer::axis).orElse(TimeAxis.PHYSICAL);
    }

    /** The one that other views have been told of. */
    public Filter filter() {
        return filter;
    }

    private void tellPattern(Optional<Item> item) {
        Optional<Operation> operation = exploration.find(Explorer::glyph).flatMap(Item.Glyph::operation);
        item.flatMap(chosen -> exploration.find(explorer -> chosen.patternIn(explorer.run())))
                .ifPresent(pattern -> broadcast(new PatternSelectedSignal(this, pattern, operation)));
    }

    private void tellFilter(Filter latest) {
        if (!latest.equals(filter)) {
            filter = latest;
            broadcast(new ScopeChangedSignal(this));
        }
    }

    public void setAxis(TimeAxis axis) {
        choices.axis = axis;
        exploration.change(explorer -> explorer.setAxis(axis));
        broadcast(new ScopeChangedSignal(this));
        broadcast(new TmfTimeViewAlignmentSignal(this, getTimeViewAlignmentInfo(), true));
    }

    /** Trace Compass cannot take null here, even before the view has its widgets or after. */
    @Override
    public TmfTimeViewAlignmentInfo getTimeViewAlignmentInfo() {
        return hasCanvas()
                ? new TmfTimeViewAlignmentInfo(
                        canvas().getShell(),
                        canvas().toDisplay(0, 0),
                        canvas().frame().left())
                : new TmfTimeViewAlignmentInfo(getSite().getShell(), new Point(0, 0), Frame.LEFT);
    }

    private boolean hasCanvas() {
        return panel != null && !panel().isDisposed();
    }

    /** With none, as in logical time, the other views leave this one out. */
    @Override
    public int getAvailableWidth(int requestedOffset) {
        return hasCanvas() && canvas().viewport().axis() == TimeAxis.PHYSICAL
                ? Math.max(0, canvas().getSize().x - requestedOffset - Frame.RIGHT)
                : 0;
    }

    @Override
    public void performAlign(int offset, int width) {
        if (hasCanvas()) {
            boolean aligns = width >= LEAST_ALIGNED * getAvailableWidth(Frame.LEFT) && seesAlignedView();
            canvas().align(aligns ? offset : Frame.LEFT, aligns ? width : Integer.MAX_VALUE);
        }
    }

    /** Trace Compass also counts views that are hidden behind others. */
    private boolean seesAlignedView() {
        IWorkbenchPage page = getSite().getPage();
        return Stream.of(page.getViewReferences())
                .map(reference -> reference.getView(false))
                .anyMatch(other -> other != this && other instanceof ITmfTimeAligned && page.isPartVisible(other));
    }
}
