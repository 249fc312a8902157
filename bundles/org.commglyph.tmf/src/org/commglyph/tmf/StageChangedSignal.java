package org.commglyph.tmf;

import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;

/** Says that a {@link CommunicationAnalysis}, its source, has a new {@link Stage}. */
public final class StageChangedSignal extends TmfSignal {
    StageChangedSignal(CommunicationAnalysis analysis) {
        super(analysis);
    }
}
