package org.commglyph.ui.tests;

import java.util.Optional;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.ui.statistics.StatisticsView;
import org.commglyph.ui.widgets.PlotCanvas;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Event;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.ui.views.TmfView;
import org.eclipse.ui.PartInitException;

/** Drives the Statistics view. */
final class Statistics {
    private Statistics() {}

    static PlotCanvas canvas() {
        return canvas(StatisticsView.ID);
    }

    static PlotCanvas canvas(String viewId) {
        return InWorkbench.descendants(((TmfView) InWorkbench.page().findView(viewId)).getParentComposite())
                .filter(PlotCanvas.class::isInstance)
                .map(PlotCanvas.class::cast)
                .findFirst()
                .orElseThrow();
    }

    static void open() throws PartInitException {
        InWorkbench.page().showView(StatisticsView.ID);
        InWorkbench.until("a figure shows", () -> canvas().figure().isPresent());
    }

    /** Does something, and waits until the view has another figure or has lost its own. */
    static void after(Runnable action) {
        Optional<FigureLayout> before = canvas().figure();
        action.run();
        InWorkbench.until("the figure changes", () -> !canvas().figure().equals(before));
    }

    /** Chooses an entry of whichever selector has it, unless it is chosen. */
    static void choose(String entry) {
        if (InWorkbench.visible(Combo.class).noneMatch(combo -> combo.getText().equals(entry))) {
            after(() -> Widgets.pick(entry));
        }
    }

    static void setWindow(ITmfTrace trace, long from, long to) {
        after(() -> announceWindow(trace, from, to));
    }

    static void announceWindow(ITmfTrace trace, long from, long to) {
        TmfSignalManager.dispatchSignal(new TmfWindowRangeUpdatedSignal(
                Statistics.class, new TmfTimeRange(TmfTimestamp.fromNanos(from), TmfTimestamp.fromNanos(to)), trace));
    }

    /** Sends a mouse event to the first pixel of a block whose tooltip begins so, and returns that tooltip. */
    static String point(int type, String start) {
        return point(canvas(), type, start);
    }

    static String point(PlotCanvas canvas, int type, String start) {
        FigureLayout figure = canvas.figure().orElseThrow();
        Event event = new Event();
        event.button = 1;
        event.count = 1;
        for (event.y = 0; event.y < canvas.getSize().y; event.y += 2) {
            for (event.x = 0; event.x < canvas.getSize().x; event.x += 3) {
                String tip = figure.blockAt(event.x, event.y)
                        .map(block -> block.tip().get())
                        .orElse("");
                if (tip.startsWith(start)) {
                    canvas.notifyListeners(type, event);
                    return tip;
                }
            }
        }
        throw new AssertionError("no block is " + start);
    }
}
