package org.commglyph.ui.timeline;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Overlay;
import org.commglyph.chart.Picture;
import org.commglyph.chart.Probe;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.display.draw.Typeface;
import org.commglyph.tmf.Shared;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.widgets.SwtSurface;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.PlatformUI;

/** Shows a chart through a viewport, with an overlay. Until the next picture is ready, it stretches the last. */
public final class ChartCanvas extends Canvas {
    /** A picture is begun once the preview has been painted, or after so many milliseconds. */
    private static final int LONGEST_WAIT = 40;

    private final Painter painter = new Painter(this::pictureReady);
    private final Runnable requester = this::requestPicture;
    private final Exploration exploration;
    private Optional<Shared<Chart>> chart = Optional.empty();
    private Viewport viewport = new Viewport(TimeAxis.LOGICAL, new Span(0, 1), new Span(0, 1));
    private Optional<Look> look = Optional.empty();
    private boolean isStale;
    private Optional<Sheet> sheet = Optional.empty();
    /** That of an earlier analysis of the same trace, which keeps the canvas from flashing until the next is ready. */
    private Optional<Sheet> leftover = Optional.empty();
    /** Parts of the run that are framed: the lens's and a rubber band's. */
    private final Map<Object, Viewport> frames = new HashMap<>();
    /** Where the plot lies when it is aligned with other views. */
    private int alignedLeft = Frame.LEFT;

    private int alignedWidth = Integer.MAX_VALUE;

    ChartCanvas(Composite parent, Exploration exploration) {
        super(parent, SWT.DOUBLE_BUFFERED);
        this.exploration = exploration;
        addListener(SWT.Paint, event -> paint(event.gc));
        addListener(SWT.Resize, event -> align(alignedLeft, Integer.MAX_VALUE));
        addListener(SWT.Dispose, event -> {
            isStale = false;
            painter.cancel();
            sheet.ifPresent(Sheet::dispose);
            leftover.ifPresent(Sheet::dispose);
        });
        exploration.addListener(this::followChart);
    }

    private void followChart() {
        if (!chart.equals(exploration.chart())) {
            chart = exploration.chart();
            look = Optional.empty();
            painter.cancel();
            leftover = sheet.or(() -> leftover);
            sheet = Optional.empty();
            redraw();
        }
    }

    /** Another trace's picture must not stand in. */
    void dropLeftover() {
        leftover.ifPresent(Sheet::dispose);
        leftover = Optional.empty();
    }

    void show(Viewport wanted, Look style) {
        if (look.filter(old -> !old.equals(style)).isPresent()) {
            painter.cancel();
        }
        if (!wanted.equals(viewport) || !look.equals(Optional.of(style))) {
            viewport = wanted;
            look = Optional.of(style);
            invalidate();
        }
        redraw();
    }

    void align(int left, int width) {
        alignedLeft = left;
        alignedWidth = width;
        invalidate();
    }

    /** Frames a part of the run, in place of the owner's last. */
    void outline(Object owner, Optional<Viewport> part) {
        part.ifPresentOrElse(shown -> frames.put(owner, shown), () -> frames.remove(owner));
        redraw();
    }

    public Viewport viewport() {
        return viewport;
    }

    /** The frame that is wanted now. Logical time has nothing to align with. */
    public Frame frame() {
        Point size = getSize();
        if (viewport.axis() == TimeAxis.LOGICAL) {
            return Frame.of(viewport, size.x, size.y);
        }
        return new Frame(
                viewport,
                size.x,
                size.y,
                alignedLeft,
                Math.max(1, Math.min(alignedWidth, size.x - alignedLeft - Frame.RIGHT)));
    }

    /** The picture on the screen, which may be of an earlier frame. */
    public Optional<Picture> picture() {
        return sheet.map(shown -> shown.picture);
    }

    /** Whether the picture on the screen is the final one for the frame and the look. */
    public boolean isCurrent() {
        return picture()
                .filter(shown ->
                        shown.isExact() && shown.frame().equals(frame()) && look.equals(Optional.of(shown.look())))
                .isPresent();
    }

    <R> Optional<R> probe(int x, int y, Function<Probe, R> question) {
        return picture()
                .flatMap(
                        shown -> exploration.ask(explorer -> question.apply(new Probe(explorer.chart(), shown, x, y))));
    }

    /** What lies over the picture on the screen. */
    public List<Shape> overlay() {
        return picture()
                .flatMap(shown -> exploration.ask(explorer -> {
                    Overlay overlay = explorer.overlay(shown, exploration.bookmarks());
                    frames.values().forEach(overlay::outline);
                    return overlay.shapes();
                }))
                .orElse(List.of());
    }

    private void invalidate() {
        if (!isStale) {
            getDisplay().timerExec(LONGEST_WAIT, requester);
        }
        isStale = true;
        redraw();
    }

    private void requestPicture() {
        if (isStale && getSize().x > 0 && getSize().y > 0) {
            chart.ifPresent(shown -> look.ifPresent(style -> painter.request(shown, frame(), style)));
        }
        isStale = false;
    }

    private void pictureReady(Shared<Chart> source, Picture picture) {
        Sheet next = new Sheet(picture, PlatformUI.getWorkbench().getDisplay());
        ActiveTrace.later(() -> {
            if (isDisposed() || !chart.equals(Optional.of(source))) {
                next.dispose();
            } else {
                setSheet(next);
            }
        });
    }

    private void setSheet(Sheet next) {
        sheet.or(() -> leftover).ifPresent(Sheet::dispose);
        leftover = Optional.empty();
        sheet = Optional.of(next);
        setToolTipText(null);
        redraw();
    }

    private void paint(GC gc) {
        leftover.ifPresent(old -> old.draw(gc));
        sheet.ifPresent(shown -> {
            Viewport drawn = shown.picture.frame().viewport();
            if (!drawn.equals(viewport) && drawn.axis() == viewport.axis()) {
                shown.drawStretched(viewport, gc);
            } else {
                shown.draw(gc);
                SwtSurface.draw(drawn.equals(viewport) ? overlay() : List.of(), gc);
            }
            Look style = shown.picture.look();
            if (!look.equals(Optional.of(style)) || !shown.picture.isExact()) {
                int muted = style.palette().muted();
                SwtSurface.draw(List.of(new Shape.Text("drawing…", 4, 0, 12, new Typeface(10, false), muted)), gc);
            }
        });
        requestPicture();
    }
}
