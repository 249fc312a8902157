package org.commglyph.ui.timeline;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.chart.Frame;
import org.commglyph.chart.Probe;
import org.commglyph.chart.Slot;
import org.commglyph.chart.Span;
import org.commglyph.chart.Viewport;
import org.commglyph.trace.CallSite;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;

/** Turns the mouse and the keys into what the user means, with Trace Compass's usual gestures. */
final class ChartInput {
    static final double ZOOM_IN = 2 / 3.0;
    static final double ZOOM_OUT = 1 / ZOOM_IN;
    /** One notch or key pans by this share of the view. */
    private static final double PAN = 0.15;
    /** A press that moves less than this many pixels is a click. */
    private static final int DRAG = 4;

    /** What the view does for the user. */
    interface Intents {
        void move(Viewport viewport);

        void showAll();

        void select(Span time);

        void select(Pattern pattern);

        void open(List<CallSite> sites);
    }

    private final ChartCanvas canvas;
    private final Intents intents;
    private @Nullable Event press;
    private Frame pressed;

    ChartInput(ChartCanvas canvas, Intents intents) {
        this.canvas = canvas;
        this.intents = intents;
        pressed = canvas.frame();
        canvas.addListener(SWT.MouseDown, this::press);
        canvas.addListener(SWT.MouseMove, this::drag);
        canvas.addListener(SWT.MouseUp, this::release);
        canvas.addListener(SWT.MouseDoubleClick, this::doubleClick);
        canvas.addListener(SWT.MouseVerticalWheel, this::wheel);
        canvas.addListener(
                SWT.MouseHorizontalWheel,
                event -> intents.move(canvas.viewport().pan(-Math.signum(event.count) * PAN, 0)));
        canvas.addListener(SWT.KeyDown, this::key);
        canvas.addListener(
                SWT.Traverse,
                event -> event.doit =
                        event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
        canvas.addListener(
                SWT.MouseHover,
                event -> canvas.setToolTipText(LegacyActionTools.escapeMnemonics(
                        canvas.probe(event.x, event.y, Probe::describe).orElse(""))));
    }

    private void press(Event event) {
        canvas.setFocus();
        press = event;
        pressed = canvas.frame();
    }

    private static boolean pans(Event press) {
        return press.button == 2 || press.button == 1 && (press.stateMask & SWT.MOD1) != 0;
    }

    private void drag(Event event) {
        canvas.setToolTipText(null);
        Event start = press;
        if (start != null && pans(start)) {
            intents.move(pressed.viewport()
                    .pan(
                            (start.x - event.x) / pressed.columns().length(),
                            (start.y - event.y) / pressed.rows().length()));
        } else if (start != null && Math.abs(event.x - start.x) >= DRAG) {
            canvas.select(between(start.x, event.x));
        }
    }

    private void release(Event event) {
        Event start = press;
        press = null;
        if (start == null || pans(start)) {
            return;
        }
        if (Math.abs(event.x - start.x) >= DRAG && start.button == 1) {
            intents.select(between(start.x, event.x));
        } else if (Math.abs(event.x - start.x) >= DRAG) {
            Span time = between(start.x, event.x);
            intents.select(new Span(time.from(), time.from()));
            intents.move(canvas.viewport().withTime(time).zoomTime(1, 0.5));
        } else if (start.button == 1 && !goToException(event)) {
            slotAt(event).ifPresent(slot -> intents.select(slot.pattern()));
            if (pressed.rows().contains(event.y)) {
                intents.select(between(event.x, event.x));
            }
        }
    }

    /** Returns whether one is marked at the pointer. */
    private boolean goToException(Event event) {
        Optional<Viewport> close = canvas.picture()
                .flatMap(picture -> picture.deviantAt(event.x, event.y))
                .flatMap(deviant -> canvas.ask(chart -> chart.reveal(deviant, canvas.viewport())));
        close.ifPresent(intents::move);
        return close.isPresent();
    }

    private Span between(int x1, int x2) {
        Span columns = pressed.columns();
        return new Span(
                pressed.position(columns.clamp(Math.min(x1, x2))), pressed.position(columns.clamp(Math.max(x1, x2))));
    }

    private Optional<Slot> slotAt(Event event) {
        return canvas.picture().flatMap(picture -> picture.slotAt(event.x, event.y));
    }

    private void doubleClick(Event event) {
        press = null;
        if (event.button == 1) {
            canvas.probe(event.x, event.y, Probe::site)
                    .flatMap(site -> site.map(List::of))
                    .or(() -> slotAt(event).map(slot -> slot.pattern().sources()))
                    .ifPresent(intents::open);
        }
    }

    private void wheel(Event event) {
        if (event.count == 0) {
            return;
        }
        Frame frame = canvas.frame();
        Viewport viewport = frame.viewport();
        double factor = event.count > 0 ? ZOOM_IN : ZOOM_OUT;
        double pan = -Math.signum(event.count) * PAN;
        boolean shift = (event.stateMask & SWT.SHIFT) != 0;
        if ((event.stateMask & SWT.MOD1) == 0) {
            intents.move(shift ? viewport.pan(pan, 0) : viewport.pan(0, pan));
        } else if (shift || event.x < frame.left()) {
            intents.move(
                    viewport.zoomRanks(factor, frame.rows().shareOf(frame.rows().clamp(event.y))));
        } else {
            intents.move(viewport.zoomTime(
                    factor, frame.columns().shareOf(frame.columns().clamp(event.x))));
        }
    }

    private void key(Event event) {
        Viewport viewport = canvas.viewport();
        boolean ranks = (event.stateMask & SWT.MOD1) != 0;
        switch (event.keyCode) {
            case '+', '=', SWT.KEYPAD_ADD ->
                intents.move(ranks ? viewport.zoomRanks(ZOOM_IN, 0.5) : viewport.zoomTime(ZOOM_IN, 0.5));
            case '-', SWT.KEYPAD_SUBTRACT ->
                intents.move(ranks ? viewport.zoomRanks(ZOOM_OUT, 0.5) : viewport.zoomTime(ZOOM_OUT, 0.5));
            case 'w', 's' -> intents.move(viewport.zoomTime(event.keyCode == 'w' ? ZOOM_IN : ZOOM_OUT, 0.5));
            case 'a', 'd' -> intents.move(viewport.pan(event.keyCode == 'a' ? -PAN : PAN, 0));
            case SWT.ARROW_UP, SWT.ARROW_DOWN ->
                intents.move(viewport.pan(0, event.keyCode == SWT.ARROW_UP ? -PAN : PAN));
            case SWT.PAGE_UP, SWT.PAGE_DOWN -> intents.move(viewport.pan(0, event.keyCode == SWT.PAGE_UP ? -1 : 1));
            case SWT.ARROW_LEFT, SWT.ARROW_RIGHT -> selectNeighbour(event.keyCode == SWT.ARROW_LEFT ? -1 : 1);
            case SWT.HOME -> intents.showAll();
            case SWT.CR, SWT.KEYPAD_CR -> canvas.pattern().ifPresent(pattern -> intents.open(pattern.sources()));
            default -> {}
        }
    }

    private void selectNeighbour(int direction) {
        List<Pattern> shown = canvas.picture()
                .map(picture ->
                        picture.slots().stream().map(Slot::pattern).distinct().toList())
                .orElse(List.of());
        int current = canvas.pattern().map(shown::indexOf).orElse(-1);
        if (!shown.isEmpty()) {
            intents.select(shown.get(current < 0 ? 0 : Math.floorMod(current + direction, shown.size())));
        }
    }
}
