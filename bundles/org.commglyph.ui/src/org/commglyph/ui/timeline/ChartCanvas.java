package org.commglyph.ui.timeline;

import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Frame;
import org.commglyph.chart.MessageStyle;
import org.commglyph.chart.Picture;
import org.commglyph.chart.Probe;
import org.commglyph.chart.Span;
import org.commglyph.chart.TimeAxis;
import org.commglyph.chart.Viewport;
import org.commglyph.chart.draw.Shape;
import org.commglyph.tmf.Shared;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.jobs.IJobFunction;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.PlatformUI;

/**
 * Shows a chart through a viewport, with the selection on top. Until the next picture is ready, it stretches the last.
 */
public final class ChartCanvas extends Canvas {
    private final Painter painter = new Painter(this::pictureReady);
    private final Job summariser = Job.createSystem(
            "Summing up the timeline", (IJobFunction) monitor -> summarise(SubMonitor.convert(monitor)));
    private volatile @Nullable Shared<Chart> chart;
    private Viewport viewport = new Viewport(TimeAxis.LOGICAL, new Span(0, 1), new Span(0, 1));
    private MessageStyle style = MessageStyle.AUTO;
    private @Nullable Picture picture;
    private @Nullable Image image;
    private @Nullable Pattern pattern;
    private @Nullable Span selection;
    /** Where the plot lies when it is aligned with other views. */
    private int alignedLeft = Frame.LEFT;

    private int alignedWidth = Integer.MAX_VALUE;

    ChartCanvas(Composite parent) {
        super(parent, SWT.DOUBLE_BUFFERED);
        setBackground(getDisplay().getSystemColor(SWT.COLOR_WHITE));
        addListener(SWT.Paint, event -> paint(event.gc));
        addListener(SWT.Resize, event -> align(alignedLeft, Integer.MAX_VALUE));
        addListener(SWT.Dispose, event -> {
            painter.cancel();
            summariser.cancel();
            forgetPicture();
        });
    }

    void setChart(@Nullable Shared<Chart> shown) {
        chart = shown;
        pattern = null;
        selection = null;
        painter.cancel();
        summariser.cancel();
        summariser.schedule();
        forgetPicture();
        redraw();
    }

    private IStatus summarise(SubMonitor cancellation) {
        for (TimeAxis axis : TimeAxis.values()) {
            ask(shown -> {
                shown.summarise(axis, (task, done) -> cancellation.checkCanceled());
                return axis;
            });
        }
        return Status.OK_STATUS;
    }

    /** Applies a function to the chart, if there is one. */
    <R> Optional<R> ask(java.util.function.Function<Chart, R> question) {
        Shared<Chart> shown = chart;
        return shown == null ? Optional.empty() : shown.use(question);
    }

    public Viewport viewport() {
        return viewport;
    }

    void setViewport(Viewport wanted) {
        viewport = ask(shown -> shown.confine(wanted)).orElse(wanted);
        requestPicture();
    }

    void setMessageStyle(MessageStyle wanted) {
        style = wanted;
        requestPicture();
    }

    void align(int left, int width) {
        alignedLeft = left;
        alignedWidth = width;
        requestPicture();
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
        return Optional.ofNullable(picture);
    }

    <R> Optional<R> probe(int x, int y, java.util.function.Function<Probe, R> question) {
        return picture().flatMap(shown -> ask(open -> question.apply(new Probe(open.run(), shown, x, y))));
    }

    public Optional<Pattern> pattern() {
        return Optional.ofNullable(pattern);
    }

    void select(Pattern selected) {
        pattern = selected;
        redraw();
    }

    void select(Span stretch) {
        selection = stretch;
        redraw();
    }

    private void requestPicture() {
        Shared<Chart> shown = chart;
        if (shown != null && getSize().x > 0 && getSize().y > 0) {
            painter.request(shown, frame(), style);
            redraw();
        }
    }

    private void pictureReady(Shared<Chart> source, Picture next, List<Shape> shapes) {
        PlatformUI.getWorkbench().getDisplay().asyncExec(() -> {
            if (!isDisposed() && source == chart) {
                forgetPicture();
                picture = next;
                image = new Image(
                        getDisplay(),
                        (gc, width, height) -> SwtSurface.draw(shapes, gc),
                        next.frame().width(),
                        next.frame().height());
                redraw();
            }
        });
    }

    private void forgetPicture() {
        Image old = image;
        image = null;
        picture = null;
        if (!isDisposed()) {
            setToolTipText(null);
        }
        if (old != null) {
            old.dispose();
        }
    }

    /** Draws the part of the old plot that is still in view where it now belongs. */
    private void stretch(Frame old, GC gc) {
        Frame next = new Frame(viewport, old.width(), old.height(), old.left(), old.plotWidth());
        Rectangle from = common(old, viewport);
        Rectangle to = common(next, old.viewport());
        Rectangle plot = common(old, old.viewport());
        int bottom = plot.y + plot.height;
        for (Rectangle margin : List.of(
                new Rectangle(0, 0, old.width(), plot.y),
                new Rectangle(0, plot.y, plot.x, plot.height),
                new Rectangle(0, bottom, old.width(), old.height() - bottom))) {
            copy(margin, margin, gc);
        }
        copy(from, to, gc);
    }

    private void copy(Rectangle from, Rectangle to, GC gc) {
        if (!from.isEmpty()
                && !to.isEmpty()
                && from.y + from.height <= picture().orElseThrow().frame().height()) {
            gc.setInterpolation(SWT.NONE);
            gc.drawImage(image, from.x, from.y, from.width, from.height, to.x, to.y, to.width, to.height);
        }
    }

    /** The pixels of a frame's plot that show a part of a viewport. */
    private static Rectangle common(Frame frame, Viewport other) {
        int left = (int) frame.columns().clamp(frame.x(other.time().from()));
        int top = (int) frame.rows().clamp(frame.y(other.ranks().from()));
        return new Rectangle(
                left,
                top,
                (int) frame.columns().clamp(frame.x(other.time().to())) - left,
                (int) frame.rows().clamp(frame.y(other.ranks().to())) - top);
    }

    private void paint(GC gc) {
        picture().ifPresent(shown -> {
            if (!shown.frame().viewport().equals(viewport)
                    && shown.frame().viewport().axis() == viewport.axis()) {
                stretch(shown.frame(), gc);
                return;
            }
            gc.drawImage(image, 0, 0);
            pattern().ifPresent(selected -> SwtSurface.draw(shown.highlight(selected), gc));
            Span stretch = selection;
            if (stretch != null && shown.frame().viewport().axis() == viewport.axis()) {
                SwtSurface.draw(shown.cursor(stretch), gc);
            }
        });
    }
}
