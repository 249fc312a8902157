package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Stream;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.text.Words;
import org.eclipse.swt.SWT;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.junit.jupiter.api.Test;

class SelectionTest extends InWorkbench {
    @Test
    void aMessageIsReadInThePropertiesFollowedToItsOtherEndAndKeptOnBothAxes() {
        open(EXAMPLE);
        jump(new Viewport(TimeAxis.LOGICAL, new Span(4, 6), new Span(1264, 1280)));
        click(4.1, 1277.5, 1);
        assertEquals(
                List.of("MPI_Isend", "1277", "1277 → 2, 3.07 kB, tag 3"),
                Stream.of("Function", "Rank", "Message")
                        .map(InWorkbench::property)
                        .toList());
        assertEquals(
                property("Start"),
                Words.time(context().getSelectionRange().getStartTime().toNanos()));

        key('m');
        assertEquals(
                List.of("rank 1277", "rank 2", "3.07 kB (3,072 B)"),
                Stream.of("From", "To", "Size").map(InWorkbench::property).toList());
        key('o');
        assertTrue(picture().frame().viewport().rows().contains(2.5));
        screenshot("message");
        key('t');
        assertEquals(
                List.of(TimeAxis.PHYSICAL, "rank 2"),
                List.of(picture().frame().viewport().axis(), property("To")));
        assertTrue(canvas().viewport()
                .time()
                .contains(context().getSelectionRange().getStartTime().toNanos()));
        assertTrue(
                canvas().overlay().stream().filter(Shape.Line.class::isInstance).count() >= 4);
    }

    @Test
    void theKeyboardAloneReachesACallAndExpandsItsRank() {
        open(fixture("patterns-subcomm-scorep-16.tar.xz"));
        key(SWT.HOME);
        key(' ');
        key(SWT.ARROW_UP);
        key(SWT.ARROW_RIGHT);
        assertEquals(List.of("7", "16"), List.of(property("Rank"), property("Step")));
        key('e');

        assertTrue(
                texts(picture().shapes()).containsAll(List.of("depth 3", "main")),
                texts(picture().shapes()).toString());
        screenshot("expanded");
        key('e');
        assertEquals(new Span(0, 16), picture().frame().viewport().rows());
        key(SWT.ESC);
        assertEquals("", property("Rank"));
    }

    @Test
    void anotherViewsSelectionShowsAndADraggedOneIsSharedAndZoomedTo() {
        ITmfTrace trace = open(EXAMPLE);
        key('t');
        TmfSignalManager.dispatchSignal(new TmfSelectionRangeUpdatedSignal(
                this, TmfTimestamp.fromMillis(1), TmfTimestamp.fromMillis(2), trace));
        Frame frame = picture().frame();
        assertEquals(frame.x(1e6), ((Shape.Box) canvas().overlay().get(0)).x(), 1e-6);

        drag(canvas(), 1, 200, 200, 400, 260);
        key('z');
        assertEquals(
                frame.position(400), context().getSelectionRange().getEndTime().toNanos(), 1);
        assertEquals(context().getSelectionRange(), context().getWindowRange());
    }
}
