package org.commglyph.ui.timeline;

import java.util.Optional;
import java.util.function.Consumer;
import org.commglyph.chart.scene.Item;
import org.commglyph.explore.Explorer;
import org.commglyph.tmf.CallEvent;
import org.commglyph.tmf.CallRow;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.trace.Window;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.active.MoveSignal;
import org.commglyph.ui.active.SharedTime;
import org.eclipse.swt.widgets.Display;
import org.eclipse.tracecompass.tmf.core.signal.TmfEventSelectedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.editors.ITmfTraceEditor;

/** Shares a view's window and selection with Trace Compass's other views, in both directions. */
public final class TimeLink {
    private final CommunicationView view;
    private final Exploration exploration;
    private final EventsTable table;
    /** What the other views know. */
    private Optional<Window> window = Optional.empty();

    private Optional<Window> period = Optional.empty();

    private Optional<Item> item = Optional.empty();

    private boolean isFollowing;

    TimeLink(CommunicationView view) {
        this.view = view;
        exploration = view.exploration();
        table = new EventsTable(view.getSite().getPage());
        exploration.addListener(this::tell);
    }

    private void tell() {
        Optional<Window> shown = exploration.ask(Explorer::window);
        Optional<Window> selected = exploration.find(Explorer::period);
        Optional<Item> chosen = exploration.item();
        boolean isAnother = !selected.equals(period) || !chosen.equals(item);
        if (isAnother) {
            table.cancel();
        }
        // Trace Compass keeps the times with the active trace, which may be an experiment that has ours.
        ITmfTrace active = TmfTraceManager.getInstance().getActiveTrace();
        Optional<ParallelTrace> own = view.trace().filter(ActiveTrace.all()::contains);
        if (!isFollowing && active != null && own.isPresent()) {
            shown.filter(time -> !shown.equals(window))
                    .map(time -> new TmfTimeRange(
                            own.get().toShared(time.from()), own.get().toShared(time.to())))
                    .ifPresent(range -> view.broadcast(new TmfWindowRangeUpdatedSignal(view, range, active)));
            selected.filter(time -> isAnother).ifPresent(time -> tellSelection(time, own.get(), active));
        }
        window = shown;
        period = selected;
        item = chosen;
    }

    private void tellSelection(Window time, ParallelTrace own, ITmfTrace active) {
        Runnable tellTime = () -> view.broadcast(
                new TmfSelectionRangeUpdatedSignal(view, own.toShared(time.from()), own.toShared(time.to()), active));
        Optional<Item> chosen = exploration.item();
        if (time.from() == time.to() && chosen.isPresent() && chosen.get() instanceof Item.Call call) {
            exploration
                    .ask(explorer -> new CallRow(own, explorer.trace(), call.call()))
                    .ifPresent(row -> table.select(active, row, tellTime));
        } else {
            tellTime.run();
        }
    }

    /** A change that came from the others, and so is not told to them. */
    void follow(Consumer<Explorer> change) {
        isFollowing = true;
        try {
            exploration.change(change);
        } finally {
            isFollowing = false;
        }
    }

    @TmfSignalHandler
    public void windowChanged(TmfWindowRangeUpdatedSignal signal) {
        if (signal.getSource() != view) {
            view.later(() -> follow(
                    explorer -> explorer.glide(explorer.over(SharedTime.window()), System.nanoTime() / 1_000_000)));
        }
    }

    @TmfSignalHandler
    public void selectionChanged(TmfSelectionRangeUpdatedSignal signal) {
        if (signal.getSource() != view) {
            view.later(() -> follow(explorer -> explorer.showTime(SharedTime.selection())));
        }
    }

    /** The events table also selects an event to follow a time, which is no choice of the user's. */
    @TmfSignalHandler
    public void eventSelected(TmfEventSelectedSignal signal) {
        if (signal.getEvent() instanceof CallEvent event && Display.getCurrent() != null) {
            view.later(() -> {
                long time = SharedTime.toOwn(event.getTimestamp().toNanos());
                if (view.trace().equals(Optional.of(event.getTrace()))
                        && view.getSite().getPage().getActivePart() instanceof ITmfTraceEditor
                        && period.equals(Optional.of(new Window(time, time)))) {
                    follow(explorer -> Optional.of(new Item.Call(event.call()))
                            .filter(any -> !explorer.trace().isByChare())
                            .ifPresent(explorer::show));
                }
            });
        }
    }

    @TmfSignalHandler
    public void moveAsked(MoveSignal signal) {
        view.later(() -> exploration.change(signal::apply));
    }
}
