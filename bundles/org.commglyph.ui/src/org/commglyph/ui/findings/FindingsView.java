package org.commglyph.ui.findings;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.chart.Chart;
import org.commglyph.chart.explore.Period;
import org.commglyph.chart.plot.Link;
import org.commglyph.chart.plot.Listing;
import org.commglyph.chart.report.DelayListings;
import org.commglyph.chart.report.Diagnosis;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.Shared;
import org.commglyph.tmf.Stage;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.active.SharedTime;
import org.commglyph.ui.view.AnalysisView;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.ListingTable;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;

/** Why the active trace's run is slow: the findings, and the tables that they rest on. */
public final class FindingsView extends AnalysisView {
    public static final String ID = "org.commglyph.ui.findings";

    /** Places among the listings. */
    private static final int FINDINGS = 0;

    private static final int EFFICIENCY = 1;

    private final Job replayer = Job.create("Replaying the selected time", (ICoreRunnable) this::replay);
    private final Action correction = ViewActions.toggle(
            "Correct the Clocks", corrects -> analysis().ifPresent(own -> own.setClockCorrection(corrects)));
    private final List<Listing> listings = new ArrayList<>();
    private @Nullable Combo selector;
    private @Nullable Label note;
    private @Nullable ListingTable table;
    /** All the words of the selected finding, which its row may cut. */
    private @Nullable Label inFull;

    private @Nullable Label footer;
    private List<String> remarks = List.of();
    /** What the job is to replay. */
    private volatile Optional<Shared<Chart>> replayed = Optional.empty();

    public FindingsView() {
        super(ID);
    }

    private Combo selector() {
        return Objects.requireNonNull(selector);
    }

    @Override
    protected Stage stageOf(CommunicationAnalysis analysis) {
        return analysis.delayStage();
    }

    @Override
    protected Control createContent(Composite parent) {
        Composite content = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(2).spacing(6, 2).applyTo(content);
        selector = new Combo(content, SWT.READ_ONLY);
        selector().addListener(SWT.Selection, event -> {
            show();
            followSelection();
        });
        note = WidgetFactory.label(SWT.WRAP)
                .layoutData(GridDataFactory.fillDefaults()
                        .align(SWT.FILL, SWT.CENTER)
                        .grab(true, false)
                        .hint(1, SWT.DEFAULT)
                        .create())
                .create(content);
        ListingTable lines = new ListingTable(content, this::select, link -> openSource(link.sources()));
        GridDataFactory.fillDefaults().span(2, 1).grab(true, true).hint(1, 1).applyTo(lines.control());
        table = lines;
        inFull = lineBelow(content, SWT.WRAP);
        footer = lineBelow(content, SWT.NONE);
        getViewSite().getActionBars().getMenuManager().add(correction);
        return content;
    }

    private static Label lineBelow(Composite content, int style) {
        return WidgetFactory.label(style)
                .layoutData(GridDataFactory.fillDefaults()
                        .span(2, 1)
                        .indent(4, 0)
                        .hint(1, SWT.DEFAULT)
                        .create())
                .create(content);
    }

    @Override
    protected void chartChanged() {
        int chosen = Math.max(0, selector().getSelectionIndex());
        listings.clear();
        chart().ifPresent(shared -> shared.use(chart -> {
            Diagnosis diagnosis = Diagnosis.of(chart.run(), chart.delays());
            remarks = diagnosis.remarks();
            return listings.addAll(diagnosis.listings());
        }));
        correction.setChecked(
                analysis().map(CommunicationAnalysis::correctsClocks).orElse(true));
        correction.setEnabled(hasDelays());
        describe(Optional.empty());
        if (!listings.isEmpty()) {
            selector().setItems(listings.stream().map(Listing::title).toArray(String[]::new));
            selector().select(chosen);
            show();
        }
        followSelection();
    }

    private Listing listing() {
        return listings.get(selector().getSelectionIndex());
    }

    /** The footer may be cut, so the limits come before the remark on the clocks; the tooltip has all. */
    private void show() {
        Objects.requireNonNull(note).setText(ViewActions.plain(listing().note()));
        Objects.requireNonNull(table).show(listing());
        Label label = Objects.requireNonNull(footer);
        label.setText(ViewActions.plain(
                remarks.size() > 1
                        ? "⚠ " + Words.count(remarks.size() - 1L, "limit") + ": "
                                + String.join(" ", remarks.subList(1, remarks.size())) + " " + remarks.get(0)
                        : remarks.get(0)));
        label.setToolTipText(remarks.stream().map(ViewActions::plain).collect(Collectors.joining("\n")));
        spellOut();
    }

    private void spellOut() {
        Optional<String> words = Objects.requireNonNull(table)
                .selected()
                .filter(any -> selector().getSelectionIndex() == FINDINGS)
                .map(line -> line.cells().get(line.cells().size() - 1));
        Label label = Objects.requireNonNull(inFull);
        label.setText(ViewActions.plain(words.orElse("")));
        Grids.reveal(label, words.isPresent());
        label.getParent().layout();
    }

    private void select(Link link) {
        spellOut();
        describe(link.item());
        move(link::follow);
    }

    @TmfSignalHandler
    public void selectionChanged(TmfSelectionRangeUpdatedSignal signal) {
        later(this::followSelection);
    }

    private void followSelection() {
        replayer.cancel();
        replayed = chart().filter(any -> hasDelays() && selector().getSelectionIndex() == EFFICIENCY);
        replayed.ifPresent(any -> replayer.schedule());
    }

    /** A selected point stands for the whole run. */
    private void replay(@Nullable IProgressMonitor monitor) {
        Period time = SharedTime.selection().ordered();
        SubMonitor cancellation = SubMonitor.convert(monitor);
        Optional<Shared<Chart>> asked = replayed;
        asked.flatMap(shared -> shared.use(chart -> {
                    Delays delays = chart.delays().orElseThrow();
                    return new DelayListings(chart.run(), delays)
                            .efficiency(
                                    time.from() == time.to()
                                            ? delays.efficiency()
                                            : delays.efficiency(
                                                    time.from(),
                                                    time.to(),
                                                    (task, done) -> cancellation.checkCanceled()));
                }))
                .ifPresent(listing -> later(() -> {
                    if (asked.equals(chart())) {
                        listings.set(EFFICIENCY, listing);
                        show();
                    }
                }));
    }

    @Override
    public void dispose() {
        replayer.cancel();
        super.dispose();
    }
}
