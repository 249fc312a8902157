package org.commglyph.ui.timeline;

import java.util.Optional;
import java.util.function.Consumer;
import org.commglyph.chart.Item;
import org.commglyph.chart.explore.Explorer;
import org.commglyph.chart.explore.Period;
import org.commglyph.tmf.CallEvent;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.active.MoveSignal;
import org.commglyph.ui.active.SharedTime;
import org.eclipse.swt.widgets.Display;
import org.eclipse.tracecompass.tmf.core.signal.TmfEventSelectedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.editors.ITmfTraceEditor;

/** Shares a view's window and selection with Trace Compass's other views, in both directions. */
public final class TimeLink {
    private final CommunicationView view;
    private final Exploration exploration;
    /** What the other views know. */
    private Optional<Period> window = Optional.empty();

    private Optional<Period> period = Optional.empty();

    private boolean isFollowing;

    TimeLink(CommunicationView view) {
        this.view = view;
        exploration = view.exploration();
        exploration.addListener(this::tell);
    }

    private void tell() {
        Optional<Period> shown = exploration.ask(Explorer::window);
        Optional<Period> selected = exploration.ask(Explorer::period).flatMap(time -> time);
        // Trace Compass keeps the times with the active trace, which may be an experiment that has ours.
        view.trace()
                .filter(own -> !isFollowing && ActiveTrace.all().contains(own))
                .ifPresent(own -> {
                    ITmfTrace trace = TmfTraceManager.getInstance().getActiveTrace();
                    shown.filter(time -> !shown.equals(window))
                            .ifPresent(time -> view.broadcast(new TmfWindowRangeUpdatedSignal(
                                    view,
                                    new TmfTimeRange(
                                            TmfTimestamp.fromNanos(time.from()), TmfTimestamp.fromNanos(time.to())),
                                    trace)));
                    selected.filter(time -> !selected.equals(period))
                            .ifPresent(time -> view.broadcast(new TmfSelectionRangeUpdatedSignal(
                                    view,
                                    TmfTimestamp.fromNanos(time.from()),
                                    TmfTimestamp.fromNanos(time.to()),
                                    trace)));
                });
        window = shown;
        period = selected;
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
                if (view.trace().equals(Optional.of(event.getTrace()))
                        && view.getSite().getPage().getActivePart() instanceof ITmfTraceEditor
                        && period.equals(Optional.of(new Period(
                                event.getTimestamp().toNanos(),
                                event.getTimestamp().toNanos())))) {
                    follow(explorer -> Optional.of(new Item.Call(event.call()))
                            .filter(any -> !explorer.chart().run().trace().isByChare())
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
