package org.commglyph.ui.timeline;

import org.commglyph.chart.Legend;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/** The legend of the glyphs, beside the chart. It is hidden at first. */
final class LegendPanel {
    private final ScrolledComposite panel;

    /** The parent has a grid layout. */
    LegendPanel(Composite parent) {
        panel = new ScrolledComposite(parent, SWT.V_SCROLL);
        Canvas canvas = new Canvas(panel, SWT.DOUBLE_BUFFERED);
        canvas.setSize(Legend.WIDTH, Legend.height());
        canvas.addListener(SWT.Paint, event -> SwtSurface.draw(Legend.shapes(), event.gc));
        panel.setContent(canvas);
        panel.getVerticalBar().setIncrement(Legend.height() / 50);
        show(false);
    }

    void show(boolean shown) {
        panel.setVisible(shown);
        GridDataFactory.fillDefaults()
                .hint(Legend.WIDTH, 0)
                .grab(false, true)
                .exclude(!shown)
                .applyTo(panel);
        panel.getParent().layout();
    }
}
