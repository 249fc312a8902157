package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.chart.Picture;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.explore.Strip;
import org.commglyph.ui.timeline.ChartCanvas;
import org.commglyph.ui.timeline.StripCanvas;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.junit.jupiter.api.Test;

class NavigationTest extends InWorkbench {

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
    void aRubberBandZoomsBothAxesAndTheKeysGoBackAndForward() {
        open(EXAMPLE);
        Frame whole = picture().frame();
        drag(canvas(), 3, whole.x(4), whole.y(320), whole.x(8), whole.y(640));
        Viewport band = canvas().viewport();
        assertArrayEquals(
                new double[] {4, 8, 3.2, 6.4},
                new double[] {
                    band.time().from(),
                    band.time().to(),
                    band.rows().from() / 100,
                    band.rows().to() / 100
                },
                0.04);

        key(SWT.ALT | SWT.ARROW_LEFT);
        assertEquals(whole.viewport(), canvas().viewport());
        key(SWT.ALT | SWT.ARROW_RIGHT);
        assertEquals(band, canvas().viewport());
        key(SWT.SHIFT | 'w');
        assertEquals(band.rows().length() * 2 / 3, canvas().viewport().rows().length(), 1e-6);
    }

    @Test
    void theStripsWindowIsDraggedByAnEdgeAndByItsMiddle() {
        open(EXAMPLE);
        Frame whole = picture().frame();
        StripCanvas strip = visible(StripCanvas.class).findFirst().orElseThrow();
        screenshot("strip");
        Strip scale = view().exploration()
                .ask(explorer -> new Strip(explorer.chart(), whole, Optional.empty()))
                .orElseThrow();
        DoubleUnaryOperator x = step -> scale.pixels(new Span(0, step)).to();
        drag(strip, 1, x.applyAsDouble(20), 50, x.applyAsDouble(5), 50);
        drag(strip, 1, x.applyAsDouble(2), 50, x.applyAsDouble(12), 50);

        assertArrayEquals(
                new double[] {10, 15},
                new double[] {
                    canvas().viewport().time().from(),
                    canvas().viewport().time().to()
                },
                0.05);
    }

    @Test
    void goToRefusesARankThatIsNotThereAndSelectsTheCallOfOneThatIs() {
        open(EXAMPLE);
        Widgets.answer("Go To", () -> key(SWT.MOD1 | 'l'), dialog -> {
            Widgets.type(dialog, "Rank", "1280");
            assertFalse(Widgets.button(dialog, "OK").isEnabled());
            Widgets.type(dialog, "Rank", "700");
            Widgets.type(dialog, "Step", "14");
        });

        assertEquals(
                List.of(700.5, "MPI_Isend", "14"),
                List.of(picture().frame().viewport().rows().middle(), property("Function"), property("Step")));
        key(SWT.MOD1 | ',');
        assertEquals(
                List.of("Ring +5", "number 1 of 2", "4 to 5"),
                List.of(property("Pattern"), property("Occurrence"), property("Step")));
        key(SWT.MOD1 | '.');
        assertEquals("14 to 15", property("Step"));
    }

    @Test
    void theLensFollowsThePointerAndLeavesTheOverview() {
        open(EXAMPLE);
        key('l');
        try {
            Frame whole = picture().frame();
            ChartCanvas lens = view().panel().lens().canvas();
            mouse(SWT.MouseMove, whole.x(5), whole.y(600), 0, 0);
            until("the lens is drawn", lens::isCurrent);
            screenshot("lens");

            assertEquals(
                    List.of(new Span(4, 6), MessageStyle.GLYPHS),
                    List.of(lens.viewport().time(), picture().style()));
            assertEquals(600, lens.viewport().rows().middle(), 3);
            // Ring +5: the 16 ranks send, and five ranks above them send to them.
            assertEquals(16 + 5, lens.picture().orElseThrow().wires().size());
        } finally {
            key('l');
        }
    }
}
