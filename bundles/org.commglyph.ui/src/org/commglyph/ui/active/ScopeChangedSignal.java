package org.commglyph.ui.active;

import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;

/** The Communication view has another filter or axis, or has gone with its own. */
public final class ScopeChangedSignal extends TmfSignal {
    public ScopeChangedSignal(Object source) {
        super(source);
    }
}
