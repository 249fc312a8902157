package org.commglyph.ui.timeline;

import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.commglyph.chart.margin.Legend;
import org.commglyph.chart.scene.Look;
import org.commglyph.display.draw.Span;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Strip;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.SwtSurface;
import org.commglyph.ui.widgets.Themes;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Slider;

/** Lays out the Communication view's widgets, and keeps them in the theme's colours. */
public final class ChartPanel extends Composite {
    /** The scroll bar's range. */
    private static final int NOTCHES = 1 << 20;

    private final Exploration exploration;
    private final ChartCanvas canvas;
    private final Slider scroller;
    private final LensPanel lens;
    private final ScrolledComposite legend;

    ChartPanel(Composite parent, Exploration exploration, Runnable editFilter) {
        super(parent, SWT.NONE);
        this.exploration = exploration;
        Grids.columns(1).spacing(0, 0).applyTo(this);
        FilterBanner.create(this, exploration, editFilter);
        Composite row = Grids.area(this, Grids.columns(4).spacing(1, 0).create());
        Composite column = Grids.area(row, Grids.columns(1).spacing(0, 0).create());
        canvas = new ChartCanvas(column, exploration);
        Grids.fill().applyTo(canvas);
        exploration.addListener(this::follow);
        StripCanvas strip = new StripCanvas(column, exploration, canvas);
        GridDataFactory.fillDefaults().hint(0, Strip.HEIGHT).applyTo(strip);
        strip.moveAbove(canvas);
        scroller = new Slider(row, SWT.VERTICAL);
        GridDataFactory.fillDefaults().applyTo(scroller);
        scroller.addListener(SWT.Selection, event -> scroll());
        lens = new LensPanel(row, exploration, canvas);
        legend = new ScrolledComposite(row, SWT.V_SCROLL);
        fillLegend();

        canvas.addListener(SWT.Paint, event -> dressIf(look -> look.palette().isDark() != Themes.isDark(getParent())));

        IntStream.of(SWT.Resize, SWT.MouseEnter)
                .forEach(type ->
                        canvas.addListener(type, event -> dressIf(look -> look.density() != Themes.densityOf(this))));
        Themes.watch(this, this::dress);
    }

    /** The legend of the glyphs stands beside the chart, and is hidden at first. */
    private void fillLegend() {
        Canvas sheet = new Canvas(legend, SWT.DOUBLE_BUFFERED);
        sheet.setSize(Legend.WIDTH, Legend.height());
        sheet.addListener(
                SWT.Paint,
                event -> exploration
                        .ask(Explorer::look)
                        .ifPresent(look -> SwtSurface.draw(Legend.shapes(look.palette()), event.gc)));
        legend.setContent(sheet);
        legend.getVerticalBar().setIncrement(Legend.height() / 50);
        GridDataFactory.fillDefaults().hint(Legend.WIDTH, 0).applyTo(legend);
        showLegend(false);
    }

    void showLegend(boolean isShown) {
        Grids.reveal(legend, isShown);
    }

    public ChartCanvas canvas() {
        return canvas;
    }

    public LensPanel lens() {
        return lens;
    }

    @Override
    public boolean setFocus() {
        return canvas.setFocus();
    }

    /** A look with the theme's and the user's colours, for this screen. */
    Look dressed(Look look) {
        return look.with(Themes.paletteOf(getParent()), Themes.densityOf(this));
    }

    private void dressIf(Predicate<Look> isOutdated) {
        exploration.ask(Explorer::look).filter(isOutdated).ifPresent(look -> dress());
    }

    private void dress() {
        exploration.changeLook(this::dressed);
    }

    private void follow() {
        exploration.ask(explorer -> explorer).ifPresent(explorer -> {
            canvas.show(explorer.viewport(), explorer.look());
            Span all = explorer.look().rows().whole();
            Span shown = explorer.viewport().rows();
            int thumb = (int) Math.max(1, NOTCHES * shown.length() / all.length());
            scroller.setValues(
                    (int) (NOTCHES * all.shareOf(shown.from())), 0, NOTCHES, thumb, Math.max(1, thumb / 8), thumb);
            scroller.setEnabled(thumb < NOTCHES);
        });
    }

    private void scroll() {
        double share = (double) scroller.getSelection() / NOTCHES;
        exploration
                .ask(explorer -> explorer.look().rows().whole().at(share))
                .ifPresent(top -> exploration.glide(viewport -> viewport.withRows(
                        viewport.rows().moved(top - viewport.rows().from()))));
    }
}
