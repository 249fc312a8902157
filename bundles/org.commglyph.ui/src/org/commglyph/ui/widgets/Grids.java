package org.commglyph.ui.widgets;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Layout;

/** Makes and places the controls of a grid layout. */
public final class Grids {
    private Grids() {}

    public static GridLayoutFactory columns(int count) {
        return GridLayoutFactory.fillDefaults().numColumns(count);
    }

    /** Takes all the spare room. */
    public static GridDataFactory fill() {
        return GridDataFactory.fillDefaults().grab(true, true);
    }

    /** Takes the spare width and asks for none, so that a long text wraps or is cut. */
    public static GridDataFactory wide() {
        return GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT);
    }

    /** The same, set off from a view's edge. */
    public static GridDataFactory line() {
        return wide().indent(4, 0);
    }

    /** It has no layout data, so its parent may have any layout. */
    public static Composite panel(Composite parent, GridLayoutFactory layout) {
        return WidgetFactory.composite(SWT.NONE).layout(layout.create()).create(parent);
    }

    /** A panel that takes the spare width. */
    public static Composite bar(Composite parent, GridLayoutFactory layout) {
        Composite bar = panel(parent, layout);
        bar.setLayoutData(new GridData(GridData.FILL_HORIZONTAL));
        return bar;
    }

    /** A panel that takes all the spare room. */
    public static Composite area(Composite parent, Layout layout) {
        return WidgetFactory.composite(SWT.NONE)
                .layout(layout)
                .layoutData(new GridData(GridData.FILL_BOTH))
                .create(parent);
    }

    /** On one line. An "&" marks its mnemonic. */
    public static Label label(Composite parent, String text, GridDataFactory place) {
        return WidgetFactory.label(SWT.NONE)
                .text(text)
                .layoutData(place.create())
                .create(parent);
    }

    /** A label that wraps, and whose text may come from a trace. */
    public static Label words(Composite parent, String text, GridDataFactory place) {
        return WidgetFactory.label(SWT.WRAP)
                .text(ViewActions.plain(text))
                .layoutData(place.create())
                .create(parent);
    }

    public static Button button(Composite parent, String text, Runnable press) {
        return WidgetFactory.button(SWT.PUSH)
                .text(text)
                .layoutData(new GridData())
                .onSelect(event -> press.run())
                .create(parent);
    }

    /** A hidden control leaves its room to the others. */
    public static void reveal(Control control, boolean shown) {
        control.setVisible(shown);
        ((GridData) control.getLayoutData()).exclude = !shown;
        control.getParent().layout();
    }
}
