package org.commglyph.ui.findings;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.program.Structure;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.table.Link;
import org.commglyph.display.table.Listing;
import org.commglyph.report.text.DelayListings;
import org.commglyph.report.text.Diagnosis;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.Monitors;
import org.commglyph.tmf.Shared;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;
import org.commglyph.ui.active.SharedTime;
import org.commglyph.ui.view.AnalysisView;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.action.Action;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;

/** Why the active trace's run is slow: its accounts, and then the findings or a table that they rest on. */
public final class FindingsView extends AnalysisView {
    public static final String ID = "org.commglyph.ui.findings";

    /** The shares of the room that the accounts and the other table begin with. */
    private static final int[] WEIGHTS = {2, 3};

    private final Job replayer = Job.create("Replaying the selected time", (ICoreRunnable) this::replay);
    private final Action correction = ViewActions.toggle(
            "Correct the Clocks", corrects -> analysis().ifPresent(own -> own.setClockCorrection(corrects)));

    private @Nullable Combo selector;
    private @Nullable ListingPane accounts;
    private @Nullable ListingPane chosen;
    private @Nullable Label footer;
    private Diagnosis diagnosis = new Diagnosis(List.of(), List.of());
    /** What the job is to replay. */
    private volatile Optional<Shared<Chart>> replayed = Optional.empty();

    public FindingsView() {
        super(ID, CommunicationAnalysis::delayStage);
    }

    private Combo selector() {
        return Objects.requireNonNull(selector);
    }

    @Override
    protected Control createContent(Composite parent) {
        Composite whole = Grids.panel(parent, Grids.columns(1).spacing(0, 2));
        SashForm sides = new SashForm(whole, SWT.HORIZONTAL);
        Grids.fill().hint(1, 1).applyTo(sides);
        sides.addListener(
                SWT.Resize,
                event -> sides.setOrientation(
                        sides.getSize().x > 2 * sides.getSize().y ? SWT.HORIZONTAL : SWT.VERTICAL));
        accounts = sideIn(new Composite(sides, SWT.NONE));
        Composite right = new Composite(sides, SWT.NONE);
        selector = new Combo(right, SWT.READ_ONLY);
        selector().addListener(SWT.Selection, event -> show());
        chosen = sideIn(right);
        sides.setWeights(WEIGHTS);
        footer = Grids.label(whole, "", Grids.line());
        getViewSite().getActionBars().getMenuManager().add(correction);
        return whole;
    }

    private ListingPane sideIn(Composite grid) {
        return new ListingPane(grid, this::select, link -> openSource(link.sources()));
    }

    @Override
    protected void chartChanged() {
        show(new Diagnosis(List.of(), List.of()));
        correction.setChecked(
                analysis().map(CommunicationAnalysis::correctsClocks).orElse(true));
        correction.setEnabled(read(chart -> chart.delays().isPresent()).orElse(false));
        describe(Optional.empty());
        followSelection();
    }

    private void show(Diagnosis found) {
        diagnosis = found;
        String[] titles = listings().stream().map(Listing::title).toArray(String[]::new);
        if (titles.length > 0) {
            int index = Math.max(0, selector().getSelectionIndex());
            selector().setItems(titles);
            selector().select(Math.min(index, titles.length - 1));
            showAccounts();
            show();
        }
    }

    /** All but the accounts. */
    private List<Listing> listings() {
        return diagnosis.listings().stream()
                .filter(each -> !each.title().equals(DelayListings.ACCOUNTS))
                .toList();
    }

    private Listing listing() {
        return listings().get(selector().getSelectionIndex());
    }

    /** Those with no time are left out, so that a low view hides none that has some. */
    private void showAccounts() {
        Listing listing = diagnosis.listings().stream()
                .filter(each -> each.title().equals(DelayListings.ACCOUNTS))
                .findFirst()
                .orElse(Listing.ofNote(DelayListings.ACCOUNTS, "This digest keeps no accounts."));
        Objects.requireNonNull(accounts)
                .show(listing.only(line -> !line.texts().get(1).equals(Words.duration(0))), true);
    }

    /** The footer may be cut, so the limits come before the remark on the clocks; the tooltip has all. */
    private void show() {
        Objects.requireNonNull(chosen).show(listing(), listing().title().equals(DelayListings.FINDINGS));
        Label label = Objects.requireNonNull(footer);
        List<String> remarks = diagnosis.remarks();
        label.setText(ViewActions.plain(
                remarks.size() > 1
                        ? "⚠ " + Words.count(remarks.size() - 1L, "limit") + ": "
                                + String.join(" ", remarks.subList(1, remarks.size())) + " " + remarks.get(0)
                        : remarks.get(0)));
        label.setToolTipText(remarks.stream().map(ViewActions::plain).collect(Collectors.joining("\n")));
    }

    private void select(Link link) {
        describe(Item.of(link));
        move(to -> to.follow(link));
    }

    @TmfSignalHandler
    public void selectionChanged(TmfSelectionRangeUpdatedSignal signal) {
        later(this::followSelection);
    }

    private void followSelection() {
        replayer.cancel();
        replayed = chart();
        replayed.ifPresent(any -> replayer.schedule());
    }

    private void replay(@Nullable IProgressMonitor monitor) {
        Window time = SharedTime.selection().ordered();

        Optional<Shared<Chart>> asked = replayed;
        Progress progress = Monitors.cancelledBy(monitor);
        asked.flatMap(shared -> shared.use(chart -> diagnose(chart, time, progress)))
                .ifPresent(found -> later(() -> {
                    if (asked.equals(chart()) && !wordsOf(found).equals(wordsOf(diagnosis))) {
                        show(found);
                    }
                }));
    }

    /** A selected point stands for the whole run. */
    private static Diagnosis diagnose(Chart chart, Window time, Progress progress) {
        Optional<Verdict> verdict = chart.delays().map(delays -> {
            Structure structure = delays.structure();
            return Verdict.of(delays, time.from() == time.to() ? structure.phases() : structure.within(time), progress);
        });
        return Diagnosis.of(chart.run(), verdict, progress);
    }

    private static List<Object> wordsOf(Diagnosis some) {
        return some.overview().stream()
                .<Object>map(listing -> List.of(
                        listing.note(),
                        listing.rows().get().map(Listing.Row::texts).toList()))
                .toList();
    }

    @Override
    public void dispose() {
        replayer.cancel();
        super.dispose();
    }
}
