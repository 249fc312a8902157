package org.commglyph.ui.view;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.explore.Details;
import org.commglyph.explore.Navigator;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.tmf.Shared;
import org.commglyph.tmf.Stage;
import org.commglyph.tmf.StageChangedSignal;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.active.MoveSignal;
import org.commglyph.ui.source.SourceOpener;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.ui.views.TmfView;
import org.eclipse.ui.views.properties.IPropertySheetPage;

/** A view of the active trace's analysis. Until that is ready it says what is going on, and offers what can be done. */
public abstract class AnalysisView extends TmfView {
    private final StackLayout stack = new StackLayout();
    private final Selections selections = new Selections();
    private final Function<CommunicationAnalysis, Stage> stageOf;
    private @Nullable Notice notice;
    private @Nullable Control content;
    private Optional<Shared<Chart>> chart = Optional.empty();
    private Optional<ParallelTrace> trace = Optional.empty();

    /** Whether the chart has them. A digest's never does. */
    private boolean hasDelays;

    protected AnalysisView(String id) {
        this(id, CommunicationAnalysis::stage);
    }

    /** {@code stageOf} gives the stage that the view depends on. */
    protected AnalysisView(String id, Function<CommunicationAnalysis, Stage> stageOf) {
        super(id);
        this.stageOf = stageOf;
    }

    protected abstract Control createContent(Composite parent);

    /** Is called when {@link #chart} has changed. */
    protected abstract void chartChanged();

    /** Is called when the chart has got its delays. */
    protected void delaysFound() {}

    /** Is called after each change of the stage or the trace. */
    protected void refreshed() {
        setContentDescription(whichOfSeveral());
    }

    /** Whether it shows one run of an experiment, and not all. */
    protected boolean showsOneRun() {
        return true;
    }

    /** It names the run that the view shows of an experiment; else it is empty. */
    protected final String whichOfSeveral() {
        return trace().filter(own -> showsOneRun()
                        && ActiveTrace.all().size() > 1
                        && ActiveTrace.all().contains(own))
                .map(own -> Words.printable("Only " + ActiveTrace.nameOf(own) + "; the view's menu has the other runs"))
                .orElse("");
    }

    /** The trace whose analysis the view waits for. */
    protected Optional<ParallelTrace> awaited() {
        return ActiveTrace.get();
    }

    /** What it says while there is none. */
    protected String hint() {
        return "Open a trace of a parallel program with File > Open Trace.";
    }

    /** What the view shows at a stage of the analysis. */
    protected Optional<Shared<Chart>> chartOf(Stage stage) {
        return stage.result();
    }

    /** The active trace's chart, once it is ready. */
    public final Optional<Shared<Chart>> chart() {
        return chart;
    }

    /** Asks the chart, if there is one. The answer must not refer to its columns. */
    public final <R> Optional<R> read(Function<Chart, R> question) {
        return chart.flatMap(shared -> shared.use(question));
    }

    public final Optional<ParallelTrace> trace() {
        return trace;
    }

    public final Optional<CommunicationAnalysis> analysis() {
        return trace().flatMap(ActiveTrace::analysisOf);
    }

    public final void openSource(List<CallSite> sites) {
        trace.ifPresent(shown -> openSource(shown, sites));
    }

    protected final void openSource(ParallelTrace run, List<CallSite> sites) {
        new SourceOpener(getSite().getPage(), run).open(sites);
    }

    @Override
    public final void createPartControl(@Nullable Composite parent) {
        super.createPartControl(parent);
        Objects.requireNonNull(parent).setLayout(stack);
        getSite().setSelectionProvider(selections);
        notice = new Notice(parent, hint());
        content = createContent(parent);
        if (showsOneRun()) {
            addRunMenu(getViewSite().getActionBars().getMenuManager());
        }
        refresh();
    }

    /** The choice among an experiment's runs. */
    private static void addRunMenu(IMenuManager parent) {
        MenuManager menu = ViewActions.menu("Sho&w Run", own -> {
            for (ParallelTrace run : ActiveTrace.all()) {
                String name = ViewActions.plainEntry(ActiveTrace.nameOf(run));
                own.add(ViewActions.radio(
                        name, ActiveTrace.get().equals(Optional.of(run)), () -> ActiveTrace.choose(run)));
            }
        });
        parent.add(menu);
        parent.addMenuListener(any -> {
            menu.setVisible(ActiveTrace.all().size() > 1);
            parent.update(true);
        });
    }

    /** Shows a thing of the chart in the Properties view and the status line. */
    protected final void describe(Optional<Item> item) {
        describe(chart(), item);
    }

    protected final void describe(Optional<Shared<Chart>> source, Optional<Item> item) {
        Optional<Details> details =
                item.flatMap(chosen -> source.flatMap(shared -> shared.use(open -> new Details(open, chosen))));
        selections.offer(details);
        say(details.map(Details::summary).orElse(""));
    }

    /** Asks the Communication view for a move, which it makes if it still shows this chart by then. */
    protected final void move(Consumer<Navigator> move) {
        chart().ifPresent(shared -> broadcast(new MoveSignal(this, shared, move)));
    }

    protected final void say(String line) {
        getViewSite().getActionBars().getStatusLineManager().setMessage(ViewActions.plain(line));
    }

    @Override
    @NonNullByDefault({})
    public final <T> T getAdapter(Class<T> kind) {
        return IPropertySheetPage.class.equals(kind) ? kind.cast(new Selections.Page()) : super.getAdapter(kind);
    }

    @Override
    public void setFocus() {
        stack.topControl.setFocus();
    }

    @TmfSignalHandler
    public final void signalled(TmfSignal signal) {
        if (ActiveTrace.mayChangeWith(signal) || signal instanceof StageChangedSignal) {
            later(this::refresh);
        }
    }

    /** Runs on the UI thread, if the view is still there. Signals come on any thread. */
    public final void later(Runnable action) {
        ActiveTrace.later(() -> {
            Control control = content;
            if (control != null && !control.isDisposed()) {
                action.run();
            }
        });
    }

    private void refresh() {
        trace = awaited();
        Optional<Shared<Chart>> shown = analysis().map(stageOf).flatMap(this::chartOf);
        Notice message = Objects.requireNonNull(notice);
        message.show(analysis(), stageOf);
        stack.topControl = shown.isEmpty() ? message : content;
        message.getParent().layout();
        boolean hadDelays = hasDelays;
        hasDelays = shown.flatMap(shared -> shared.use(open -> open.delays().isPresent()))
                .orElse(false);
        if (!shown.equals(chart)) {
            chart = shown;
            chartChanged();
        } else if (hasDelays && !hadDelays) {
            delaysFound();
        }
        refreshed();
    }
}
