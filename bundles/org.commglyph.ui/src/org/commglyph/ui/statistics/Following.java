package org.commglyph.ui.statistics;

import org.commglyph.analysis.filter.Filter;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.trace.Window;
import org.commglyph.ui.active.SharedTime;
import org.commglyph.ui.timeline.CommunicationView;
import org.eclipse.ui.IWorkbenchPage;

/**
 * The time and the filter that statistics are of. Of the shared window and a selected stretch, the later change counts.
 * What the Statistics view has caused itself does not, or a click on a bar would replace its plot.
 */
final class Following {
    record Focus(Window time, TimeAxis axis, Filter filter) {}

    private record State(Window window, Window selection, TimeAxis axis, Filter filter) {}

    private final IWorkbenchPage page;
    private State seen;
    private boolean isLeading;
    private Focus focus;

    Following(IWorkbenchPage page) {
        this.page = page;
        seen = current();
        focus = new Focus(seen.window, TimeAxis.PHYSICAL, Filter.NONE);
    }

    private State current() {
        return page.findView(CommunicationView.ID) instanceof CommunicationView view
                ? new State(SharedTime.window(), SharedTime.selection(), view.axis(), view.filter())
                : new State(SharedTime.window(), SharedTime.selection(), TimeAxis.PHYSICAL, Filter.NONE);
    }

    private static Window choose(State state, boolean takesSelection) {
        Window stretch = state.selection;
        return takesSelection && stretch.from() != stretch.to() ? stretch.ordered() : state.window;
    }

    /** For another trace. */
    void reset() {
        seen = current();
        focus = new Focus(choose(seen, true), seen.axis, seen.filter);
    }

    void follow() {
        if (isLeading) {
            return;
        }
        State now = current();
        boolean hasSelected = !now.selection.equals(seen.selection);
        Window time = hasSelected || !now.window.equals(seen.window) ? choose(now, hasSelected) : focus.time;
        focus = new Focus(time, now.axis, now.equals(seen) ? focus.filter : now.filter);
        seen = now;
    }

    /** What changes from here to {@link #endLead} is the view's own doing. */
    void beginLead() {
        isLeading = true;
    }

    void endLead() {
        isLeading = false;
        seen = current();
    }

    Focus focus() {
        return focus;
    }
}
