package org.commglyph.ui.active;

import java.util.function.Consumer;
import org.commglyph.chart.Chart;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Navigator;
import org.commglyph.tmf.Shared;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;

/** Asks the Communication view to show or select something of the active trace. */
public final class MoveSignal extends TmfSignal {
    /** The id of the view that makes the moves. */
    public static final String VIEW = "org.commglyph.ui.communication";

    private final Shared<Chart> chart;
    private final Consumer<Navigator> move;

    public MoveSignal(Object source, Shared<Chart> chart, Consumer<Navigator> move) {
        super(source);
        this.chart = chart;
        this.move = move;
    }

    /** Does nothing in another chart than the one that the move is for, since it holds that one's ids. */
    public void apply(Explorer explorer) {
        if (chart.use(own -> own == explorer.chart()).orElse(false)) {
            move.accept(new Navigator(explorer));
        }
    }
}
