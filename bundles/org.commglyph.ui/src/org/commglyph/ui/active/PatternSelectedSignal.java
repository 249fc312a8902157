package org.commglyph.ui.active;

import java.util.Optional;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Operation;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;

/** Says that the user chose a pattern, or an operation with that main pattern, of the active trace. */
public final class PatternSelectedSignal extends TmfSignal {
    public final Pattern pattern;
    public final Optional<Operation> operation;

    public PatternSelectedSignal(Object source, Pattern pattern, Optional<Operation> operation) {
        super(source);
        this.pattern = pattern;
        this.operation = operation;
    }
}
