package org.commglyph.ui.widgets;

import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Control;

/** For controls in a grid layout. */
public final class Grids {
    private Grids() {}

    /** A hidden control leaves its room to the others. */
    public static void reveal(Control control, boolean shown) {
        control.setVisible(shown);
        ((GridData) control.getLayoutData()).exclude = !shown;
        control.getParent().layout();
    }
}
