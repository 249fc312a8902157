package org.commglyph.ui.view;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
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
import org.commglyph.ui.active.RunChosenSignal;
import org.commglyph.ui.source.SourceOpener;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceClosedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceOpenedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfTraceSelectedSignal;
import org.eclipse.tracecompass.tmf.ui.views.TmfView;
import org.eclipse.ui.views.properties.IPropertySheetPage;

/** A view of the active trace's analysis. Until that is ready it says what is going on, and offers what can be done. */
public abstract class AnalysisView extends TmfView {
    private final StackLayout stack = new StackLayout();
    private final Selections selections = new Selections();
    private @Nullable Notice notice;
    private @Nullable Control content;
    private @Nullable Shared<Chart> chart;
    private @Nullable ParallelTrace trace;
    private boolean hasDelays;

    protected AnalysisView(String id) {
        super(id);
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

    /** The stage that the view depends on. */
    protected Stage stageOf(CommunicationAnalysis analysis) {
        return analysis.stage();
    }

    /** What the view shows at a stage of the analysis. */
    protected Optional<Shared<Chart>> chartOf(Stage stage) {
        return stage instanceof Stage.Ready ready ? Optional.of(ready.chart()) : Optional.empty();
    }

    /** The active trace's chart, once it is ready. */
    public final Optional<Shared<Chart>> chart() {
        return Optional.ofNullable(chart);
    }

    /** Whether the chart has them. A digest's never does. */
    protected final boolean hasDelays() {
        return hasDelays;
    }

    public final Optional<ParallelTrace> trace() {
        return Optional.ofNullable(trace);
    }

    public final Optional<CommunicationAnalysis> analysis() {
        return trace().flatMap(ActiveTrace::analysisOf);
    }

    public final void openSource(List<CallSite> sites) {
        trace().ifPresent(shown -> new SourceOpener(getSite().getPage(), shown).open(sites));
    }

    @Override
    public final void createPartControl(@Nullable Composite parent) {
        super.createPartControl(parent);
        Objects.requireNonNull(parent).setLayout(stack);
        getSite().setSelectionProvider(selections);
        notice = new Notice(parent, hint());
        content = createContent(parent);
        if (showsOneRun()) {
            RunMenu.addTo(getViewSite().getActionBars().getMenuManager());
        }
        refresh();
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
    public final void traceOpened(TmfTraceOpenedSignal signal) {
        later(this::refresh);
    }

    @TmfSignalHandler
    public final void traceSelected(TmfTraceSelectedSignal signal) {
        later(this::refresh);
    }

    @TmfSignalHandler
    public final void traceClosed(TmfTraceClosedSignal signal) {
        later(this::refresh);
    }

    @TmfSignalHandler
    public final void runChosen(RunChosenSignal signal) {
        later(this::refresh);
    }

    @TmfSignalHandler
    public final void stageChanged(StageChangedSignal signal) {
        later(this::refresh);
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
        Optional<ParallelTrace> active = awaited();
        trace = active.isPresent() ? active.get() : null;
        CommunicationAnalysis analysis = analysis().isPresent() ? analysis().get() : null;
        Optional<Shared<Chart>> shown = analysis == null ? Optional.empty() : chartOf(stageOf(analysis));
        Shared<Chart> ready = shown.isPresent() ? shown.get() : null;
        Notice message = Objects.requireNonNull(notice);
        message.show(analysis, this::stageOf);
        stack.topControl = ready == null ? message : content;
        message.getParent().layout();
        boolean hadDelays = hasDelays;
        hasDelays = shown.flatMap(shared -> shared.use(open -> open.delays().isPresent()))
                .orElse(false);
        if (ready != chart) {
            chart = ready;
            chartChanged();
        } else if (hasDelays && !hadDelays) {
            delaysFound();
        }
        refreshed();
    }
}
