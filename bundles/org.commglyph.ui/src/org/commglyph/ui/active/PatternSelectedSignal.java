package org.commglyph.ui.active;

import org.commglyph.analysis.patterns.Pattern;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;

/** Says that the user chose a pattern of the active trace. */
public final class PatternSelectedSignal extends TmfSignal {
    private final Pattern pattern;

    public PatternSelectedSignal(Object source, Pattern pattern) {
        super(source);
        this.pattern = pattern;
    }

    public Pattern pattern() {
        return pattern;
    }
}
