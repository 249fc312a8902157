package org.commglyph.ui.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Span;
import org.commglyph.explore.CallSites;
import org.commglyph.explore.Explorer;
import org.commglyph.report.compare.Timelines;
import org.commglyph.tmf.Shared;
import org.commglyph.trace.CallSite;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.Themes;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** The timelines of compared runs, one over the other. A move in one is a move in all. */
public final class StackPanel extends ScrolledComposite {
    /** What the panel asks of its view, about one of the runs. */
    public interface Host {
        void say(String line);

        void describe(int run, Optional<Item> item);

        void open(int run, List<CallSite> sites);
    }

    private record Row(Exploration exploration, ChartCanvas canvas, Summariser summariser, double zero) {}

    private final Composite themed;
    private final Host host;
    private final List<Row> rows = new ArrayList<>();
    private Runnable dresser = () -> {};
    private boolean isCoupling;

    /** {@code themed} is the view's parent; see {@link Themes}. */
    public StackPanel(Composite parent, Composite themed, Host host) {
        super(parent, SWT.V_SCROLL);
        this.themed = themed;
        this.host = host;
        setExpandHorizontal(true);
        setExpandVertical(true);
        Themes.watch(this, () -> dresser.run());
        addListener(SWT.Dispose, event -> rows.forEach(row -> row.summariser.cancel()));
    }

    public List<ChartCanvas> canvases() {
        return rows.stream().map(Row::canvas).toList();
    }

    public void clear() {
        rows.forEach(row -> row.summariser.cancel());
        rows.clear();
        dresser = () -> {};
        Optional.ofNullable(getContent()).ifPresent(Control::dispose);
        setContent(null);
    }

    /** {@code charts} are those of the timelines. */
    public void show(Timelines timelines, List<Shared<Chart>> charts) {
        clear();
        Composite column = Grids.panel(this, Grids.columns(1).spacing(0, 0));
        IntStream.range(0, charts.size()).forEach(run -> rows.add(addRow(column, timelines, run, charts.get(run))));
        setContent(column);
        setMinHeight(timelines.heightFor(0));
        dresser = () -> IntStream.range(0, rows.size()).forEach(run -> dress(run, timelines));
        dresser.run();
    }

    private void dress(int run, Timelines timelines) {
        Palette palette = Themes.paletteOf(themed);
        int density = Themes.densityOf(this);
        rows.get(run).exploration.changeLook(look -> timelines.dress(run, look.with(look.palette(), density), palette));
    }

    private Row addRow(Composite column, Timelines timelines, int run, Shared<Chart> shared) {
        Grids.label(
                        column,
                        ViewActions.plain(timelines.headingOf(run)),
                        Grids.wide().indent(4, 2))
                .setFont(JFaceResources.getBannerFont());
        Exploration exploration = new Exploration(host::say);
        GridLayoutFactory cropped = Grids.columns(1).extendedMargins(0, 0, -timelines.unusedTop(), 0);
        ChartCanvas canvas = new ChartCanvas(Grids.area(column, cropped.create()), exploration);
        Grids.fill().applyTo(canvas);
        Row row = new Row(
                exploration,
                canvas,
                new Summariser(exploration),
                timelines.alignmentOf(run).zero());
        shared.use(Explorer::new).ifPresent(explorer -> {
            Span reach = timelines.whole().moved(row.zero);
            explorer.setReach(reach);
            explorer.place(
                    new Viewport(timelines.axis(), reach, explorer.viewport().rows()));
            exploration.begin(shared, explorer);
        });
        exploration.addListener(() -> exploration.ask(explorer -> explorer).ifPresent(explorer -> {
            canvas.show(explorer.viewport(), explorer.look());
            lead(row, explorer);
        }));
        exploration.addItemListener(item -> host.describe(run, item));
        Runnable open = () -> exploration.askOfItem(CallSites::ownOf).ifPresent(sites -> host.open(run, sites));
        new Pointing(
                canvas,
                exploration,
                ViewActions.menu("", menu -> {
                    exploration.item().ifPresent(any -> menu.add(ViewActions.push("&Open Source", open)));
                    menu.add(ViewActions.push("Show &All", this::showAll));
                }),
                open);
        new ChartKeys(canvas, exploration, open).listenTo(canvas);
        new Gestures(canvas, exploration);
        return row;
    }

    /** The others show the same time from their anchors, and the same share of their ranks. */
    private void lead(Row leader, Explorer explorer) {
        if (isCoupling) {
            return;
        }
        Viewport shown = explorer.viewport();
        Span all = explorer.look().rows().whole();
        isCoupling = true;
        try {
            rows.stream()
                    .filter(row -> row != leader)
                    .forEach(row -> row.exploration.change(other -> {
                        Span own = other.look().rows().whole();
                        other.place(new Viewport(
                                shown.axis(),
                                shown.time().moved(row.zero - leader.zero),
                                new Span(
                                        own.at(all.shareOf(shown.rows().from())),
                                        own.at(all.shareOf(shown.rows().to())))));
                    }));
        } finally {
            isCoupling = false;
        }
    }

    public void showAll() {
        rows.stream().limit(1).forEach(row -> row.exploration.change(Explorer::showAll));
    }

    /** A factor below 1 zooms in. */
    public void zoom(double factor) {
        rows.stream().limit(1).forEach(row -> row.exploration.zoom(factor, false));
    }
}
