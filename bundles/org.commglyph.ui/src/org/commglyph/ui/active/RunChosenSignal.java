package org.commglyph.ui.active;

import org.commglyph.tmf.ParallelTrace;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;

/** The views are to show another run of the active experiment, which is its source. */
public final class RunChosenSignal extends TmfSignal {
    RunChosenSignal(ParallelTrace run) {
        super(run);
    }
}
