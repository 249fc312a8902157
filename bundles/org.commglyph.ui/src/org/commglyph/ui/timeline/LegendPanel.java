package org.commglyph.ui.timeline;

import org.commglyph.chart.margin.Legend;
import org.commglyph.explore.Explorer;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.SwtSurface;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/** The legend of the glyphs, beside the chart. It is hidden at first. */
final class LegendPanel {
    private final ScrolledComposite panel;

    /** The parent has a grid layout. */
    LegendPanel(Composite parent, Exploration exploration) {
        panel = new ScrolledComposite(parent, SWT.V_SCROLL);
        Canvas canvas = new Canvas(panel, SWT.DOUBLE_BUFFERED);
        canvas.setSize(Legend.WIDTH, Legend.height());
        canvas.addListener(
                SWT.Paint,
                event -> exploration
                        .ask(Explorer::look)
                        .ifPresent(look -> SwtSurface.draw(Legend.shapes(look.palette()), event.gc)));
        panel.setContent(canvas);
        panel.getVerticalBar().setIncrement(Legend.height() / 50);
        GridDataFactory.fillDefaults().hint(Legend.WIDTH, 0).applyTo(panel);
        show(false);
    }

    void show(boolean shown) {
        Grids.reveal(panel, shown);
    }
}
