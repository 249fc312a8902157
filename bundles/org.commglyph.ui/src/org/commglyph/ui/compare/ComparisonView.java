package org.commglyph.ui.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.table.Listing;
import org.commglyph.report.compare.BoxPlots;
import org.commglyph.report.compare.ComparisonListings;
import org.commglyph.report.compare.PhaseListings;
import org.commglyph.report.compare.Timelines;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.tmf.Shared;
import org.commglyph.tmf.Stage;
import org.commglyph.trace.CallSite;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.dialogs.AliasesDialog;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.timeline.StackPanel;
import org.commglyph.ui.view.AnalysisView;
import org.commglyph.ui.widgets.Background;
import org.commglyph.ui.widgets.Exhibits;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.ui.IActionBars;

/** The runs of the active experiment: their timelines stacked, beside their box plots and tables. */
public final class ComparisonView extends AnalysisView {
    public static final String ID = "org.commglyph.ui.comparison";
    private static final int LINES = 1000;

    private Optional<Panel> panel = Optional.empty();

    public ComparisonView() {
        super(ID, CommunicationAnalysis::delayStage);
    }

    /** The first run that is not ready, so that its progress or its failure shows. */
    @Override
    protected Optional<ParallelTrace> awaited() {
        List<ParallelTrace> all = ActiveTrace.all();
        return all.stream()
                .filter(any -> all.size() > 1)
                .min(Comparator.comparing(trace -> ActiveTrace.analysisOf(trace)
                        .filter(analysis -> analysis.delayStage() instanceof Stage.Ready)
                        .isPresent()));
    }

    @Override
    protected boolean showsOneRun() {
        return false;
    }

    @Override
    protected String hint() {
        return "Select two traces or more in the Project Explorer, and choose Compare in their context menu.";
    }

    @Override
    protected Control createContent(Composite parent) {
        Panel made = new Panel(parent);
        panel = Optional.of(made);
        return made.content;
    }

    @Override
    protected void chartChanged() {
        panel.ifPresent(Panel::restart);
    }

    /** The widgets, and what they show. */
    private final class Panel implements StackPanel.Host {
        private final Composite content;
        private final ChoiceBar bar;
        private final Background<Contest, Contest.Outcome> judge;
        private final Label verdict;
        private final StackPanel stack;
        private final Exhibits exhibits;
        private final Action weak = ViewActions.toggle("&Weak Scaling", isWeak -> {
            ChoiceBar.SCALING.set(isWeak ? "weak" : "strong");
            ask();
        });
        private TimeAxis axis = TimeAxis.PHYSICAL;
        private Optional<Contest.Outcome> shown = Optional.empty();

        Panel(Composite parent) {
            content = Grids.panel(parent, Grids.columns(1).spacing(0, 4));
            bar = new ChoiceBar(content, this::ask);
            bar.setLayoutData(new GridData(GridData.FILL_HORIZONTAL));
            judge = new Background<>(bar, "Comparing", Contest::decide, this::show);
            verdict = Grids.words(content, "", Grids.line());
            SashForm halves = new SashForm(content, SWT.HORIZONTAL);
            halves.setLayoutData(new GridData(GridData.FILL_BOTH));
            stack = new StackPanel(halves, parent, this);
            exhibits = new Exhibits(halves, parent, link -> open(link.run(), link.sources()));
            halves.setWeights(55, 45);
            contribute(getViewSite().getActionBars());
        }

        private void contribute(IActionBars bars) {
            IToolBarManager tools = bars.getToolBarManager();
            for (TimeAxis each : TimeAxis.values()) {
                tools.add(ViewActions.radio(each == TimeAxis.LOGICAL ? "Logical" : "Physical", each == axis, () -> {
                    axis = each;
                    showTimelines();
                }));
            }
            tools.add(new Separator());
            ViewActions.addZoom(tools, stack::showAll, stack::zoom);
            bars.getMenuManager().add(weak);
            bars.getMenuManager().add(ViewActions.push("&Aliases...", this::editAliases));
        }

        private void editAliases() {
            new AliasesDialog(getSite().getShell(), Settings.aliases()).ask().ifPresent(aliases -> {
                Settings.setAliases(aliases);
                ask();
            });
        }

        private void restart() {
            bar.forgetOffers();
            clear("");
            ask();
        }

        private void ask() {
            List<ParallelTrace> traces = new ArrayList<>(ActiveTrace.all());
            if (chart().isEmpty() || traces.size() < 2) {
                return;
            }
            List<String> names = new ArrayList<>(ActiveTrace.names());
            int first = bar.show(List.copyOf(traces), names);
            traces.add(0, traces.remove(first));
            names.add(0, names.remove(first));
            weak.setChecked(ChoiceBar.SCALING.get().equals("weak"));
            List<Shared<Chart>> charts = traces.stream()
                    .map(ActiveTrace::chartOf)
                    .flatMap(Optional::stream)
                    .toList();
            try {
                if (charts.size() == traces.size()) {
                    judge.ask(new Contest(traces, names, charts, ChoiceBar.terms()));
                }
            } catch (IllegalArgumentException e) {
                clear(String.valueOf(e.getMessage()));
            }
        }

        private void clear(String reason) {
            judge.reset();
            show(Optional.empty());
            tell(reason);
        }

        private void tell(String text) {
            verdict.setText(ViewActions.plain(text));
            content.layout();
        }

        private void show(Optional<Contest.Outcome> outcome) {
            shown = outcome;
            Optional<Comparison> comparison = outcome.flatMap(Contest.Outcome::comparison);
            tell(comparison
                    .map(ComparisonListings::new)
                    .map(words -> String.join(" ", words.verdicts()) + " "
                            + words.advice().orElse(""))
                    .or(() -> outcome.map(Contest.Outcome::failure))
                    .orElse("Cancelled."));
            comparison.ifPresent(bar::offer);
            exhibits.show(comparison.map(ComparisonView::exhibitsOf).orElse(List.of()));
            showTimelines();
        }

        private void showTimelines() {
            stack.clear();
            ComparisonView.this.describe(Optional.empty());
            shown.ifPresent(outcome -> outcome.comparison()
                    .ifPresent(comparison -> Shared.useAll(outcome.contest().charts(), charts -> {
                        stack.show(
                                new Timelines(comparison, charts, axis),
                                outcome.contest().charts());
                        return charts;
                    })));
        }

        @Override
        public void say(String line) {
            ComparisonView.this.say(line);
        }

        @Override
        public void describe(int run, Optional<Item> item) {
            ComparisonView.this.describe(
                    shown.map(outcome -> outcome.contest().charts().get(run)), item);
        }

        @Override
        public void open(int run, List<CallSite> sites) {
            shown.map(outcome -> outcome.contest().traces().get(run)).ifPresent(trace -> openSource(trace, sites));
        }
    }

    private static List<Exhibits.Exhibit> exhibitsOf(Comparison comparison) {
        ComparisonListings listings = new ComparisonListings(comparison);
        Stream<Exhibits.Exhibit> boxes = Stream.of(false, true)
                .map(isRelative -> Exhibits.Exhibit.of(
                        isRelative ? "Box plots, each on its own scale" : "Box plots",
                        BoxPlots.NOTE,
                        (height, palette) ->
                                Optional.of(new BoxPlots(comparison, isRelative, palette).figure(height))));
        PhaseListings phases = new PhaseListings(comparison);
        List<Listing> tables = new ArrayList<>();
        tables.add(phases.phases());
        phases.operations().forEach(each -> tables.add(each.first(LINES)));
        tables.addAll(List.of(
                listings.functions().first(LINES),
                listings.patterns(LINES),
                listings.scaling(),
                listings.overview(),
                listings.remarksAndDamage()));
        return Stream.concat(boxes, tables.stream().map(Exhibits.Exhibit::of)).toList();
    }
}
