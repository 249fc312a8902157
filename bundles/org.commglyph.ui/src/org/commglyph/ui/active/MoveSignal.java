package org.commglyph.ui.active;

import java.util.function.Consumer;
import org.commglyph.chart.explore.Explorer;
import org.commglyph.chart.explore.Navigator;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;

/** Asks the Communication view to show or select something of the active trace. */
public final class MoveSignal extends TmfSignal {
    /** The id of the view that makes the moves. */
    public static final String VIEW = "org.commglyph.ui.communication";

    private final Consumer<Navigator> move;

    public MoveSignal(Object source, Consumer<Navigator> move) {
        super(source);
        this.move = move;
    }

    public void apply(Explorer explorer) {
        move.accept(new Navigator(explorer));
    }
}
