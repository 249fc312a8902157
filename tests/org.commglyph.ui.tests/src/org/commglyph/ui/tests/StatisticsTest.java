package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Rows;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.text.Numbers;
import org.commglyph.ui.patterns.PatternsView;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.statistics.StatisticsView;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.ProgressBar;
import org.eclipse.swt.widgets.Table;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.ui.PartInitException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StatisticsTest extends InWorkbench {
    private static final Path STRAGGLER = fixture("straggler-ring-smpi-16.paje.gz");

    @AfterEach
    void closeTheView() throws PartInitException {
        page().hideView(page().findView(StatisticsView.ID));
        page().showView(PatternsView.ID);
    }

    @Test
    void itFollowsTheWindowTheSelectedTimeAndTheFilter() throws PartInitException {
        ITmfTrace trace = open(STRAGGLER);
        view().setAxis(TimeAxis.PHYSICAL);
        Statistics.open();
        assertTrue(shows("The whole trace."));
        // Ten iterations on 16 ranks, each of a little over 1 ms.
        assertTrue(Statistics.point(SWT.MouseMove, "MPI_Wait").contains("160 calls"));

        Statistics.setWindow(trace, 0, 2_500_000);
        assertTrue(Statistics.point(SWT.MouseMove, "MPI_Wait").contains("32 calls"));
        Statistics.after(() -> view().exploration()
                .change(explorer -> explorer.setFilter(Filter.NONE.withRanks(Numbers.parse("0-3")))));
        assertTrue(shows("only ranks 0-3")
                && Statistics.point(SWT.MouseMove, "MPI_Wait").contains("8 calls"));

        Statistics.choose("Message sizes");
        Statistics.after(() -> TmfSignalManager.dispatchSignal(new TmfSelectionRangeUpdatedSignal(
                this, TmfTimestamp.fromMicros(400), TmfTimestamp.fromMicros(500), trace)));
        assertTrue(shows("to 0.000500000 s, only ranks 0-3. This time has no messages"));
    }

    @Test
    void inLogicalTimeItCountsTheStepsInViewOnEveryRankHoweverLate() throws PartInitException {
        open(STRAGGLER);
        Statistics.open();
        // A barrier, then a send and a wait in each iteration. Rank 5 is 20 ms late from step 7 on.
        Statistics.after(() -> jump(picture().frame().viewport().withTime(new Span(8, 14))));
        until("the steps are named", () -> shows("Steps 8 to 13."));
        assertTrue(Statistics.point(SWT.MouseMove, "MPI_Wait").contains("48 calls"));
    }

    @Test
    void aCellSelectsItsMessageAndOpensItsLineAndThePlotStays() throws PartInitException {
        Settings.setFolders(List.of(ROOT.resolve("examples").toString()));
        open(STRAGGLER);
        Statistics.open();
        Statistics.choose("Communication matrix");
        assertEquals("rank 3 → rank 4\n10 messages, 20,480 bytes", Statistics.point(SWT.MouseDown, "rank 3 →"));
        until(
                "it is selected",
                () -> view().exploration()
                        .item()
                        .filter(Item.Message.class::isInstance)
                        .isPresent());
        picture();
        until("all jobs end", () -> Job.getJobManager().isIdle());
        assertEquals(
                Optional.of(OptionalInt.of(3)),
                view().exploration()
                        .ask(explorer -> explorer.item()
                                .orElseThrow()
                                .rankIn(explorer.chart().run().trace())));
        assertTrue(shows("The whole trace."));

        Statistics.after(() -> Statistics.point(SWT.MouseVerticalWheel, "rank 0 →"));
        assertFalse(texts(Statistics.canvas().figure().orElseThrow().shapes()).contains("12"));
        Statistics.point(SWT.MouseDoubleClick, "rank 3 →");
        assertEquals("straggler.c:21 MPI_Send", selectedSource());
        screenshot("matrix");
    }

    @Test
    void oneClickShowsOnlyTheExtremesAndExemplars() throws PartInitException {
        open(EXAMPLE);
        Statistics.open();
        Statistics.choose("Outliers and exemplars");
        visible(Button.class)
                .filter(button -> button.getText().equals("Show These Rows"))
                .forEach(button -> button.notifyListeners(SWT.Selection, new Event()));
        until("few rows are left", () -> picture().look().rows().count() <= 15);

        press(StatisticsView.ID, "Table");
        until(
                "the table shows",
                () -> visible(Table.class)
                        .anyMatch(table -> table.getColumnCount() > 0
                                && table.getColumn(0).getText().equals("Role")));
        Table table = visible(Table.class)
                .filter(each -> each.getColumn(0).getText().equals("Role"))
                .findFirst()
                .orElseThrow();
        Rows rows = picture().look().rows();
        assertEquals(
                Stream.of(table.getItems())
                        .map(item -> Integer.valueOf(item.getText(1)))
                        .collect(Collectors.toSet()),
                IntStream.range(0, rows.count()).mapToObj(rows::rank).collect(Collectors.toSet()));
        screenshot("outliers");
    }

    @Test
    void slowWorkShowsItsProgressAndCanBeCancelled() throws PartInitException {
        ITmfTrace trace = open(STRAGGLER);
        view().setAxis(TimeAxis.PHYSICAL);
        Statistics.open();
        Supplier<Optional<Button>> cancel = () -> visible(Button.class)
                .filter(button -> button.getText().equals("Cancel"))
                .findFirst();
        Job.getJobManager().suspend();
        try {
            Statistics.announceWindow(trace, 0, 2_500_000);
            until("the button shows", () -> cancel.get().isPresent());
            assertEquals(
                    1,
                    visible(ProgressBar.class)
                            .filter(bar -> bar.getParent() == cancel.get().get().getParent())
                            .count());
            cancel.get().get().notifyListeners(SWT.Selection, new Event());
        } finally {
            Job.getJobManager().resume();
        }
        picture();
        until("all jobs end", () -> Job.getJobManager().isIdle());
        assertTrue(shows("Cancelled.")
                && cancel.get().isEmpty()
                && Statistics.canvas().figure().isEmpty());
        Statistics.setWindow(trace, 0, 2_400_000);
        assertTrue(Statistics.point(SWT.MouseMove, "MPI_Wait").contains("32 calls"));
    }

    @Test
    void aSummaryHasTheViewsThatItsDataSupports() throws PartInitException {
        open(fixture("ringshift-summary-8.tar.xz"));
        Statistics.open();
        Statistics.choose("Time profile");
        assertTrue(Statistics.point(SWT.MouseMove, "busy").contains("%"));
        screenshot("summary");
        Statistics.choose("Call durations");
        assertTrue(shows("A Charm++ summary records no calls."));
    }
}
