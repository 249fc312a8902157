package org.commglyph.ui.timeline;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Frame;
import org.commglyph.chart.Span;
import org.commglyph.chart.TimeAxis;
import org.commglyph.chart.Viewport;
import org.commglyph.tmf.Shared;
import org.commglyph.tmf.Stage;
import org.commglyph.trace.CallSite;
import org.commglyph.ui.AnalysisView;
import org.commglyph.ui.MoveSignal;
import org.commglyph.ui.PatternSelectedSignal;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.signal.TmfTimeViewAlignmentInfo;
import org.eclipse.tracecompass.tmf.ui.signal.TmfTimeViewAlignmentSignal;
import org.eclipse.tracecompass.tmf.ui.views.ITmfTimeAligned;

/**
 * All ranks over logical or physical time, with a glyph on each round. Its window and selection are Trace Compass's.
 */
public final class CommunicationView extends AnalysisView implements ITmfTimeAligned, ChartInput.Intents {
    public static final String ID = "org.commglyph.ui.communication";

    /** The ranks that each open trace showed last. Trace Compass keeps the time. */
    private final Map<Shared<Chart>, Span> places = new WeakHashMap<>();

    private final ChartActions actions = new ChartActions();
    /** The axis that the user chose. A trace with nothing to order is shown in physical time all the same. */
    private TimeAxis chosenAxis = TimeAxis.LOGICAL;

    private @Nullable ChartCanvas canvas;
    private @Nullable LegendPanel legend;

    public CommunicationView() {
        super(ID);
    }

    public TraceActions traceActions() {
        return new TraceActions(this);
    }

    public ChartCanvas canvas() {
        return Objects.requireNonNull(canvas);
    }

    @Override
    protected Control createContent(Composite parent) {
        Composite content = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(2).spacing(1, 0).applyTo(content);
        ChartCanvas created = new ChartCanvas(content);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(created);
        canvas = created;
        legend = new LegendPanel(content);
        new ChartInput(created, this);
        actions.contribute(this, getViewSite().getActionBars());
        traceActions().contribute(getViewSite().getActionBars().getMenuManager());
        return content;
    }

    void showLegend(boolean shown) {
        Objects.requireNonNull(legend).show(shown);
    }

    @Override
    protected Optional<Shared<Chart>> chartOf(Stage stage) {
        return stage instanceof Stage.Working working ? working.calls() : super.chartOf(stage);
    }

    @Override
    protected void chartChanged() {
        canvas().setChart(chart().isPresent() ? chart().get() : null);
        setTitleToolTip(trace().map(ITmfTrace::getPath).orElse(""));
        canvas().ask(chart -> chart.whole(chosenAxis == TimeAxis.LOGICAL ? chart.bestAxis() : chosenAxis))
                .ifPresent(whole -> show(whole.withRanks(places.getOrDefault(chart().get(), whole.ranks()))));
        followWindow();
    }

    /** Switches the axis, and keeps the stretch of the run that is shown. */
    public void setAxis(TimeAxis axis) {
        chosenAxis = axis;
        actions.show(axis);
        Viewport old = canvas().viewport();
        canvas().setViewport(new Viewport(axis, old.time(), old.ranks()));
        followWindow();
        followSelection();
        TmfTimeViewAlignmentInfo alignment = getTimeViewAlignmentInfo();
        if (alignment != null) {
            broadcast(new TmfTimeViewAlignmentSignal(this, alignment, true));
        }
    }

    private void show(Viewport viewport) {
        actions.show(viewport.axis());
        canvas().setViewport(viewport);
        chart().ifPresent(chart -> places.put(chart, canvas().viewport().ranks()));
    }

    @Override
    public void move(Viewport viewport) {
        Span before = canvas().viewport().time();
        show(viewport);
        if (!canvas().viewport().time().equals(before)) {
            trace().ifPresent(trace -> range(canvas().viewport().time())
                    .ifPresent(range -> broadcast(new TmfWindowRangeUpdatedSignal(this, range, trace))));
        }
    }

    @Override
    public void showAll() {
        canvas().ask(chart -> chart.whole(canvas().viewport().axis())).ifPresent(this::move);
    }

    @Override
    public void select(Span time) {
        canvas().select(time);
        trace().ifPresent(trace -> range(time)
                .ifPresent(range -> broadcast(
                        new TmfSelectionRangeUpdatedSignal(this, range.getStartTime(), range.getEndTime(), trace))));
    }

    @Override
    public void select(Pattern pattern) {
        canvas().select(pattern);
        broadcast(new PatternSelectedSignal(this, pattern));
    }

    @Override
    public void open(List<CallSite> sites) {
        openSource(sites);
    }

    @TmfSignalHandler
    public void windowChanged(TmfWindowRangeUpdatedSignal signal) {
        if (signal.getSource() != this) {
            later(this::followWindow);
        }
    }

    @TmfSignalHandler
    public void selectionChanged(TmfSelectionRangeUpdatedSignal signal) {
        if (signal.getSource() != this) {
            later(this::followSelection);
        }
    }

    @TmfSignalHandler
    public void patternSelected(PatternSelectedSignal signal) {
        if (signal.getSource() != this) {
            later(() -> canvas().select(signal.pattern()));
        }
    }

    @TmfSignalHandler
    public void moveAsked(MoveSignal signal) {
        later(() ->
                canvas().ask(chart -> signal.apply(chart, canvas().viewport())).ifPresent(this::move));
    }

    private void followWindow() {
        span(context().getWindowRange())
                .ifPresent(time -> show(canvas().viewport().withTime(time).zoomTime(1, 0.5)));
    }

    private void followSelection() {
        span(context().getSelectionRange()).ifPresent(time -> canvas().select(time));
    }

    private static TmfTraceContext context() {
        return TmfTraceManager.getInstance().getCurrentTraceContext();
    }

    private Optional<Span> span(TmfTimeRange range) {
        TimeAxis axis = canvas().viewport().axis();
        long one = range.getStartTime().toNanos();
        long other = range.getEndTime().toNanos();
        return canvas().ask(chart -> new Span(
                chart.clock().position(axis, Math.min(one, other)),
                chart.clock().position(axis, Math.max(one, other))));
    }

    private Optional<TmfTimeRange> range(Span span) {
        TimeAxis axis = canvas().viewport().axis();
        return canvas().ask(chart -> new TmfTimeRange(
                TmfTimestamp.fromNanos(chart.clock().time(axis, span.from())),
                TmfTimestamp.fromNanos(chart.clock().time(axis, span.to()))));
    }

    @Override
    public @Nullable TmfTimeViewAlignmentInfo getTimeViewAlignmentInfo() {
        ChartCanvas shown = canvas;
        if (shown == null || shown.isDisposed() || shown.viewport().axis() == TimeAxis.LOGICAL) {
            return null;
        }
        return new TmfTimeViewAlignmentInfo(
                shown.getShell(), shown.toDisplay(0, 0), shown.frame().left());
    }

    @Override
    public int getAvailableWidth(int requestedOffset) {
        return Math.max(0, canvas().getSize().x - requestedOffset - Frame.RIGHT);
    }

    @Override
    public void performAlign(int offset, int width) {
        canvas().align(offset, width);
    }
}
