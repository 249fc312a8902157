package org.commglyph.ui.patterns;

import java.util.OptionalInt;
import java.util.stream.Stream;
import org.commglyph.ui.view.AnalysisView;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.action.Action;
import org.eclipse.ui.IActionBars;

/** Steps the call sites of all patterns up and down the call path. */
final class CallLevelActions {
    private final AnalysisView view;
    private final Action up = ViewActions.button("Name Patterns by the Callers", "caller", () -> step(1));
    private final Action down = ViewActions.button("Name Patterns Closer to the MPI Call", "callee", () -> step(-1));
    private final Action automatic =
            ViewActions.push("Name Patterns by the First Caller Outside a Wrapper", () -> set(OptionalInt.empty()));
    private int level;

    CallLevelActions(AnalysisView view) {
        this.view = view;
    }

    void contribute(IActionBars bars) {
        bars.getToolBarManager().add(up);
        bars.getToolBarManager().add(down);
        Stream.of(up, down, automatic).forEach(bars.getMenuManager()::add);
        update();
    }

    void update() {
        level = view.read(chart -> chart.run().patterns().sources().level()).orElse(0);
        int outermost = view.read(chart -> chart.run().patterns().sources().outermostLevel())
                .orElse(0);
        up.setEnabled(level < outermost);
        down.setEnabled(level > 0 && outermost > 0);
        automatic.setEnabled(outermost > 0);
    }

    private void step(int by) {
        set(OptionalInt.of(level + by));
    }

    private void set(OptionalInt chosen) {
        view.analysis().ifPresent(analysis -> analysis.setCallLevel(chosen));
    }
}
