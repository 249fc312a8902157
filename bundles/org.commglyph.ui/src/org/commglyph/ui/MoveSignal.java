package org.commglyph.ui;

import java.util.function.BiFunction;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Viewport;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;

/** Asks the Communication view to show another place of the active trace. */
public final class MoveSignal extends TmfSignal {
    private final BiFunction<Chart, Viewport, Viewport> move;

    MoveSignal(Object source, BiFunction<Chart, Viewport, Viewport> move) {
        super(source);
        this.move = move;
    }

    public Viewport apply(Chart chart, Viewport from) {
        return move.apply(chart, from);
    }
}
