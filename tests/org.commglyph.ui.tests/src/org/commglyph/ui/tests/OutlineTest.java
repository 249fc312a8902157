package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.commglyph.analysis.Run;
import org.commglyph.chart.margin.Legend;
import org.commglyph.chart.messages.Mark;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.display.draw.Span;
import org.commglyph.ui.patterns.PatternsView;
import org.commglyph.ui.timeline.CommunicationView;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.junit.jupiter.api.Test;

class OutlineTest extends InWorkbench {
    /** Three turns of a ring on 200 ranks, in which rank 120 is silent. */
    private static Path ringWithASilentRank() throws IOException {
        StringBuilder rows = new StringBuilder();
        for (int turn = 0; turn < 3 * 200; turn++) {
            int rank = turn % 200;
            int time = turn / 200 * 10;
            if (rank != 120) {
                rows.append("State, rank-%d, MPI_STATE, %d, %d, 1, 0, MPI_Isend\n".formatted(rank, time, time + 1));
                rows.append("Link, 0, MPI_LINK, %d, %d, 5, PTP, rank-%d, rank-%d\n"
                        .formatted(time, time + 5, rank, (rank + 1) % 200));
            }
            rows.append("State, rank-%d, MPI_STATE, %d, %d, 3, 0, MPI_Waitall\n".formatted(rank, time + 2, time + 5));
        }
        return Files.writeString(OUT.resolve("silent.csv"), rows);
    }

    private static void awaitAnalysis(String what, Predicate<Run> isNew) {
        until(
                what,
                () -> view().chart()
                        .flatMap(shared -> shared.use(chart -> isNew.test(chart.run())))
                        .orElse(false));
        picture();
    }

    @Test
    void choosingALoopZoomsToItsFirstTurnAndTheLegendOpens() {
        open(EXAMPLE);
        patterns();
        press(PatternsView.ID, "Outline");
        assertEquals(
                List.of("2 ×", "Offset +5"),
                rows().limit(2).map(TreeItem::getText).toList());
        choose(row("2 ×"));
        assertEquals(new Span(0, 10), picture().frame().viewport().time());
        int width = picture().frame().width();
        press(CommunicationView.ID, "Legend");
        assertTrue(picture().frame().width() < width - Legend.WIDTH);
        screenshot("legend");
        press(CommunicationView.ID, "Legend");
        assertEquals(width, picture().frame().width());
    }

    @Test
    void anExceptionIsAClickAwayInTheChartAndInTheList() throws IOException {
        open(ringWithASilentRank());
        Mark mark = picture().marks().get(0);
        mouse(SWT.MouseDown, mark.x(), mark.y(), 1, 0);
        mouse(SWT.MouseUp, mark.x(), mark.y(), 1, 0);
        assertEquals(120, picture().frame().viewport().rows().middle());
        key(SWT.HOME);
        patterns();
        press(PatternsView.ID, "Outline");
        TreeItem ring = row("3 × Ring +1");
        Event expand = new Event();
        expand.item = ring;
        patterns().notifyListeners(SWT.Expand, expand);
        ring.setExpanded(true);
        choose(row("⚠ rank 120 does not send to 121 (3 times, from step 0)"));
        assertEquals(120, picture().frame().viewport().rows().middle());
        assertEquals(MessageStyle.LINES, picture().style());
        screenshot("exception");
    }

    @Test
    void theCallSitesStepUpAndDown() {
        open(fixture("patterns-subcomm-scorep-16.tar.xz"));
        assertEquals("grouped_ring · patterns.c", cell(row("Ring +3"), "Source"));
        press(PatternsView.ID, "Name Patterns by the Callers");
        awaitAnalysis("the callers stand", run -> run.patterns().sources().level() == 1);
        assertEquals("main · patterns.c", cell(row("Ring +3"), "Source"));
        press(PatternsView.ID, "Name Patterns Closer");
        awaitAnalysis("the calls stand", run -> run.patterns().sources().level() == 0);
    }

    @Test
    void aCharmRunShowsItsCharesOrItsProcessors() {
        ITmfTrace trace = open(fixture("ringshift-projections-8.tar.xz"));
        assertEquals(64 + 8, canvas().viewport().rows().length());
        assertEquals("Worker::step", cell(row("Ring +1, Worker"), "Source"));
        screenshot("chares");
        analysis(trace).setByChare(false);
        awaitAnalysis("the rows are processors", run -> !run.trace().isByChare());
        assertEquals(8, canvas().viewport().rows().length());
    }
}
