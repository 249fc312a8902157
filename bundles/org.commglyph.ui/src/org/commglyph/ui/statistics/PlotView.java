package org.commglyph.ui.statistics;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.display.table.Link;
import org.commglyph.explore.Navigator;
import org.commglyph.report.plot.Question;
import org.commglyph.report.plot.Statistic;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.active.ScopeChangedSignal;
import org.commglyph.ui.view.AnalysisView;
import org.commglyph.ui.widgets.Background;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.ListingTable;
import org.commglyph.ui.widgets.PlotCanvas;
import org.commglyph.ui.widgets.Themes;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.action.Action;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;

/** One statistic of the active trace, over the timeline's time and filter, as a figure or a table. */
public abstract class PlotView extends AnalysisView {
    private final List<Statistic> choices;

    private Optional<Panel> panel = Optional.empty();

    PlotView(String id, List<Statistic> choices) {
        super(id);
        this.choices = choices;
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

    @Override
    protected void delaysFound() {
        follow();
    }

    @TmfSignalHandler
    public void scopeChanged(TmfSignal signal) {
        if (signal instanceof TmfWindowRangeUpdatedSignal
                || signal instanceof TmfSelectionRangeUpdatedSignal
                || signal instanceof ScopeChangedSignal) {
            follow();
        }
    }

    private void follow() {
        later(() -> panel.ifPresent(Panel::ask));
    }

    /** The widgets, and what they show. */
    private final class Panel {
        private final Composite content;
        private final Combo statistics;
        private final Combo measures;
        private final Combo splits;
        private final Button rows;
        private final CLabel note;
        private final StackLayout stack = new StackLayout();
        private final PlotCanvas canvas;
        private final ListingTable table;
        private final Background<Request, Request.Answer> counting;
        private final MatrixZoom zoom;
        private final Action asTable = ViewActions.toggle("Table", any -> ask());
        private final Following following = new Following(getSite().getPage());
        private List<String> offered = List.of();
        private Optional<Request.Answer> shown = Optional.empty();

        Panel(Composite parent) {
            content = Grids.panel(parent, Grids.columns(1).spacing(0, 2));
            Composite bar = Grids.bar(content, Grids.columns(7));
            statistics = combo(
                    bar, this::offer, choices.stream().map(Statistic::label).toList());
            Grids.reveal(statistics, choices.size() > 1);
            measures = combo(bar, this::ask, List.of());
            measures.setLayoutData(new GridData(choices.size() > 1 ? 170 : SWT.DEFAULT, SWT.DEFAULT));
            splits = combo(bar, this::ask, List.of("by pattern", "by function"));
            rows = Grids.button(bar, "Show These Rows", this::showRows);
            rows.setToolTipText("Filter the timeline to these ranks");
            counting = new Background<>(bar, "Computing statistics", Request::answer, this::show);
            note = new CLabel(choices.size() > 1 ? content : bar, SWT.NONE);
            note.setMargins(4, 0, 0, 0);
            Grids.wide().align(SWT.FILL, SWT.CENTER).applyTo(note);
            Composite area = Grids.area(content, stack);
            canvas = new PlotCanvas(area, this::select, link -> openSource(link.sources()));
            table = new ListingTable(area, this::select, link -> openSource(link.sources()));
            zoom = new MatrixZoom(canvas, () -> statistic() == Statistic.MATRIX, this::ask);
            stack.topControl = canvas;
            getViewSite().getActionBars().getToolBarManager().add(asTable);
            // A hidden view computes nothing, and catches up when it is painted.
            Stream.of(canvas, table.control()).forEach(control -> control.addListener(SWT.Paint, event -> follow()));
            area.addListener(SWT.Resize, event -> follow());
            Themes.watch(content, this::ask);
        }

        private static Combo combo(Composite parent, Runnable changed, List<String> items) {
            Combo combo = new Combo(parent, SWT.READ_ONLY);
            combo.setLayoutData(new GridData());
            items.forEach(combo::add);
            combo.select(0);
            combo.addListener(SWT.Selection, event -> changed.run());
            return combo;
        }

        private Statistic statistic() {
            return choices.get(statistics.getSelectionIndex());
        }

        private String measure() {
            return offered.isEmpty() ? "" : offered.get(measures.getSelectionIndex());
        }

        private void restart() {
            counting.reset();
            following.reset();
            show(Optional.empty());
            note.setText("");
            zoom.reset(read(open -> open.trace().ranks()).orElse(0));
            offer();
        }

        /** Keeps the measure, if the statistic has it too. */
        private void offer() {
            String before = measure();
            offered = read(open -> statistic().measures(open.trace())).orElse(List.of());
            measures.setItems(offered.stream().map(Words::printable).toArray(String[]::new));
            measures.select(Math.max(0, offered.indexOf(before)));
            Grids.reveal(measures, !offered.isEmpty());
            Grids.reveal(splits, statistic().splitsMessages());
            Grids.reveal(rows, statistic() == Statistic.OUTLIERS);
            content.layout(true, true);
            ask();
        }

        private void ask() {
            following.follow();
            Point size = canvas.getParent().getSize();
            if (content.isVisible() && size.x > 0) {
                read(open -> requestOf(open, size)).ifPresent(counting::ask);
            }
        }

        private Request requestOf(Chart open, Point size) {
            Question question = zoom.applyTo(Question.of(statistic(), open.trace(), size.x, size.y))
                    .with(measure(), splits.getSelectionIndex() == 0, Themes.paletteOf(content.getParent()));
            boolean hasDelays = question.needsDelays() && open.delays().isPresent();
            return new Request(
                    chart().orElseThrow(), question, following.focus(), size, asTable.isChecked(), hasDelays);
        }

        private void show(Optional<Request.Answer> answer) {
            shown = answer;
            String text = ViewActions.plain(answer.map(known -> known.listing().note()
                            + (known.request().question().statistic() == Statistic.MATRIX
                                            && known.layout().isPresent()
                                    ? " The wheel zooms."
                                    : ""))
                    .orElse("Cancelled."));
            note.setText(text);
            note.setToolTipText(text);
            rows.setEnabled(
                    answer.filter(known -> !known.plot().ranks().isEmpty()).isPresent());
            canvas.show(
                    answer.flatMap(Request.Answer::layout),
                    answer.map(known -> known.request().chart()));
            answer.ifPresent(known -> table.show(known.listing()));
            stack.topControl = answer.filter(known -> known.request().asTable()).isPresent() ? table.control() : canvas;
            canvas.getParent().layout();
        }

        private void select(Link link) {
            describe(Item.of(link));
            lead(to -> to.follow(link));
        }

        private void showRows() {
            shown.map(answer -> Numbers.of(answer.plot().ranks()))
                    .ifPresent(ranks -> lead(to -> to.explorer()
                            .setFilter(to.explorer().look().filter().withRanks(ranks))));
        }

        /** What the move tells other views arrives here after what is queued within it. */
        private void lead(Consumer<Navigator> change) {
            move(to -> {
                following.beginLead();
                later(following::endLead);
                change.accept(to);
            });
        }
    }
}
