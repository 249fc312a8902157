package org.commglyph.ui.timeline;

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
import org.commglyph.tmf.Shared;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.SubMonitor;
import org.eclipse.core.runtime.jobs.IJobFunction;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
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
    private @Nullable Sheet sheet;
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
        return Optional.ofNullable(sheet).map(shown -> shown.picture);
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

    private void pictureReady(Shared<Chart> source, Picture picture) {
        Display display = PlatformUI.getWorkbench().getDisplay();
        Sheet next = new Sheet(picture, display);
        display.asyncExec(() -> {
            if (isDisposed() || source != chart) {
                next.dispose();
                return;
            }
            forgetPicture();
            sheet = next;
            redraw();
        });
    }

    private void forgetPicture() {
        Optional.ofNullable(sheet).ifPresent(Sheet::dispose);
        sheet = null;
        if (!isDisposed()) {
            setToolTipText(null);
        }
    }

    private void paint(GC gc) {
        Sheet shown = sheet;
        if (shown == null) {
            return;
        }
        Viewport drawn = shown.picture.frame().viewport();
        if (!drawn.equals(viewport) && drawn.axis() == viewport.axis()) {
            shown.drawStretched(viewport, gc);
            return;
        }
        shown.draw(gc);
        pattern().ifPresent(selected -> SwtSurface.draw(shown.picture.highlight(selected), gc));
        Span stretch = selection;
        if (stretch != null && drawn.axis() == viewport.axis()) {
            SwtSurface.draw(shown.picture.cursor(stretch), gc);
        }
    }
}
