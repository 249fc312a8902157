package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.stream.IntStream;
import org.commglyph.chart.MessageStyle;
import org.commglyph.chart.Picture;
import org.commglyph.chart.Span;
import org.commglyph.chart.TimeAxis;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.junit.jupiter.api.Test;

class NavigationTest extends InWorkbench {
    private static TmfTraceContext context() {
        return TmfTraceManager.getInstance().getCurrentTraceContext();
    }

    @Test
    void zoomingIntoRanksTurnsGlyphsIntoLinesAndKeepsThePointersRank() {
        open(EXAMPLE);
        assertEquals(MessageStyle.GLYPHS, picture().style());
        double rank = picture().frame().row(300);
        IntStream.range(0, 9).forEach(notch -> mouse(SWT.MouseVerticalWheel, 700, 300, 3, SWT.MOD1 | SWT.SHIFT));
        assertEquals(MessageStyle.LINES, picture().style());
        assertEquals(rank, picture().frame().row(300), 0.01);
        screenshot("lines");

        mouse(SWT.MouseDown, 700, 300, 2, 0);
        mouse(SWT.MouseMove, 700, 200, 0, 0);
        mouse(SWT.MouseUp, 700, 200, 2, 0);
        assertEquals(rank, picture().frame().row(200), 0.01);
        mouse(SWT.MouseHover, picture().frame().x(4.5), picture().frame().y((int) rank + 0.5), 0, 0);
        assertTrue(
                canvas().getToolTipText().contains((int) rank + " → " + ((int) rank + 5) + ", 3.07 kB, tag 3"),
                canvas().getToolTipText());
        key(SWT.HOME);
        assertEquals(new Span(0, 1280), canvas().viewport().rows());
    }

    @Test
    void theWindowAndTheSelectionAreSharedWithOtherViews() {
        ITmfTrace trace = open(EXAMPLE);
        assertEquals(trace.getTimeRange(), context().getWindowRange());
        view().setAxis(TimeAxis.PHYSICAL);
        TmfSignalManager.dispatchSignal(new TmfWindowRangeUpdatedSignal(
                this, new TmfTimeRange(TmfTimestamp.fromMillis(1), TmfTimestamp.fromMillis(3)), trace));
        assertEquals(new Span(1e6, 3e6), picture().frame().viewport().time());
        screenshot("physical");

        mouse(SWT.MouseDown, 400, 200, 1, 0);
        mouse(SWT.MouseUp, 400, 200, 1, 0);
        assertEquals(
                Math.round(picture().frame().position(400)),
                context().getSelectionRange().getStartTime().toNanos());
        key('+');
        assertEquals(1_333_333, context().getWindowRange().getStartTime().toNanos());
        view().setAxis(TimeAxis.LOGICAL);
        assertTrue(
                canvas().viewport().time().from() > 4
                        && canvas().viewport().time().to() < 16,
                canvas().viewport().toString());
    }

    @Test
    void untilThePictureIsReadyTheLastOneIsStretched() {
        open(EXAMPLE);
        // Steps 0 and 1 are a send and a wait, which differ in colour.
        int send = screenColour(picture().frame().x(0.3), 200);
        int wait = screenColour(picture().frame().x(1.7), 200);
        assertNotEquals(send, wait);
        Picture old = picture();
        Job.getJobManager().suspend();
        try {
            jump(canvas().viewport().withTime(new Span(0, 4)));
            screenshot("stretched");
            assertEquals(send, screenColour(canvas().frame().x(0.3), 200));
            assertEquals(wait, screenColour(canvas().frame().x(1.7), 200));
            assertSame(old, canvas().picture().orElseThrow());
        } finally {
            Job.getJobManager().resume();
        }
    }

    private static int screenColour(double x, int y) {
        Point place = canvas().toDisplay((int) x, y);
        return screenshot("screen").getPixel(place.x, place.y);
    }

    @Test
    void inPhysicalTimeThePlotAlignsWithOtherViews() {
        open(EXAMPLE);
        view().setAxis(TimeAxis.PHYSICAL);
        picture();
        view().performAlign(250, 900);
        assertEquals(new Span(250, 1150), canvas().frame().columns());
    }
}
