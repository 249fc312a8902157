package org.commglyph.ui.timeline;

import java.util.Optional;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;

/** Dragging and the wheel, as in Trace Compass's other views. */
final class Gestures {
    static final double ZOOM_IN = 2 / 3.0;
    static final double ZOOM_OUT = 1 / ZOOM_IN;
    /** One notch or key pans by this share of the view. */
    static final double PAN = 0.15;
    /** A rubber band that is thinner than so many pixels leaves that axis as it is. */
    private static final int THINNEST_BAND = 16;

    private final ChartCanvas canvas;
    private final Exploration exploration;
    private Optional<Event> press = Optional.empty();
    private Frame pressed;

    Gestures(ChartCanvas canvas, Exploration exploration) {
        this.canvas = canvas;
        this.exploration = exploration;
        pressed = canvas.frame();
        canvas.addListener(SWT.MouseDown, event -> {
            press = Optional.of(event);
            pressed = canvas.frame();
        });
        canvas.addListener(
                SWT.MouseMove,
                event -> press.filter(start -> Pointing.isDrag(start, event)).ifPresent(start -> drag(start, event)));
        canvas.addListener(SWT.MouseUp, event -> {
            press.filter(start -> Pointing.isDrag(start, event) && !pans(start)).ifPresent(start -> drop(start, event));
            forget();
        });
        canvas.addListener(SWT.MouseDoubleClick, event -> forget());
        canvas.addListener(SWT.KeyDown, event -> {
            if (event.keyCode == SWT.ESC) {
                forget();
            }
        });
        canvas.addListener(SWT.MouseVerticalWheel, this::wheel);
        canvas.addListener(
                SWT.MouseHorizontalWheel,
                event -> exploration.glide(viewport -> viewport.pan(-Math.signum(event.count) * PAN, 0)));
    }

    private void forget() {
        press = Optional.empty();
        canvas.outline(this, Optional.empty());
    }

    private static boolean pans(Event press) {
        return press.button == 2 || press.button == 1 && (press.stateMask & SWT.MOD1) != 0;
    }

    private void drag(Event start, Event event) {
        if (pans(start)) {
            exploration.glide(any -> pressed.viewport()
                    .pan(
                            (start.x - event.x) / pressed.columns().length(),
                            (start.y - event.y) / pressed.rows().length()));
        } else {
            canvas.outline(this, Optional.of(band(start, event)));
        }
    }

    /** The left button selects a stretch of time, and the right one zooms. */
    private void drop(Event start, Event event) {
        Viewport band = band(start, event);
        exploration.change(explorer -> {
            if (start.button == 1) {
                explorer.select(Optional.empty(), Optional.of(explorer.chart().windowOf(band.axis(), band.time())));
            } else {
                explorer.jump(band.zoomTime(1, 0.5).zoomRows(1, 0.5));
            }
        });
    }

    private Viewport band(Event start, Event event) {
        Span across = pressed.columns().clamp(Span.between(start.x, event.x));
        Span down = pressed.rows().clamp(Span.between(start.y, event.y));
        boolean takesRows = start.button != 1 && down.length() >= THINNEST_BAND;
        boolean takesTime = across.length() >= (takesRows ? THINNEST_BAND : start.button == 1 ? 0 : Pointing.DRAG);
        Viewport all = pressed.viewport();
        return new Viewport(
                all.axis(),
                takesTime ? new Span(pressed.position(across.from()), pressed.position(across.to())) : all.time(),
                takesRows ? new Span(pressed.row(down.from()), pressed.row(down.to())) : all.rows());
    }

    private void wheel(Event event) {
        if (event.count == 0) {
            return;
        }
        Frame frame = canvas.frame();
        double factor = event.count > 0 ? ZOOM_IN : ZOOM_OUT;
        double pan = -Math.signum(event.count) * PAN;
        boolean shift = (event.stateMask & SWT.SHIFT) != 0;
        if ((event.stateMask & SWT.MOD1) == 0) {
            exploration.glide(viewport -> shift ? viewport.pan(pan, 0) : viewport.pan(0, pan));
        } else if (shift || event.x < frame.left()) {
            exploration.glide(viewport ->
                    viewport.zoomRows(factor, frame.rows().shareOf(frame.rows().clamp(event.y))));
        } else {
            exploration.glide(viewport -> viewport.zoomTime(
                    factor, frame.columns().shareOf(frame.columns().clamp(event.x))));
        }
    }
}
