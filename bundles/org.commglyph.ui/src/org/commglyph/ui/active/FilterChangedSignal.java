package org.commglyph.ui.active;

import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;

/** The Communication view has another filter, or has gone with its own. */
public final class FilterChangedSignal extends TmfSignal {
    public FilterChangedSignal(Object source) {
        super(source);
    }
}
