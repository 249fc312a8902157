package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.ui.active.SharedTime;
import org.commglyph.ui.jobs.JobsView;
import org.commglyph.ui.jobs.UsersCanvas;
import org.commglyph.ui.widgets.PlotCanvas;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JobsTest extends InWorkbench {
    @AfterEach
    void closeTheView() {
        page().hideView(page().findView(JobsView.ID));
    }

    /** Ann submits on the hour and Bob every other one, for two days. Each job waits a minute and runs for nine. */
    private static Path log() throws IOException {
        return Files.writeString(
                OUT.resolve("jobs.csv"),
                IntStream.range(0, 72)
                        .mapToObj(job -> {
                            long submit = 1_709_251_200L + 3600L * (job < 48 ? job : 2 * (job - 48));
                            return "%s,%d,%d,%d\n"
                                    .formatted(job < 48 ? "ann" : "bob", submit, submit + 60, submit + 600);
                        })
                        .collect(Collectors.joining("", "user,submit,start,end\n", "")));
    }

    /** The count and the mean, job by job. */
    private static void awaitThinkTimes(String expected) {
        until(
                "the think times are " + expected,
                () -> visible(Table.class)
                        .filter(table -> table.getItemCount() > 0
                                && table.getItem(0).getText(1).equals("job"))
                        .anyMatch(table -> expected.equals(table.getItem(0).getText(3) + " of "
                                + table.getItem(0).getText(4))));
    }

    private static boolean aTableHas(String text) {
        return visible(Table.class)
                .anyMatch(table -> Stream.of(table.getItems())
                        .limit(3)
                        .anyMatch(item -> IntStream.range(0, table.getColumnCount())
                                .mapToObj(item::getText)
                                .anyMatch(text::equals)));
    }

    @Test
    void replacedNamesAlsoLeaveTheEventsTable() throws IOException {
        start(Files.copy(log(), OUT.resolve("private.csv"), StandardCopyOption.REPLACE_EXISTING));
        until("a name shows", () -> aTableHas("ann"));
        Widgets.answer(
                "Job Log Options",
                () -> Widgets.button(page().getWorkbenchWindow().getShell(), "Options...")
                        .notifyListeners(SWT.Selection, new Event()),
                dialog -> {
                    Button box = Widgets.button(dialog, "Replace the names of users and groups");
                    box.setSelection(true);
                    box.notifyListeners(SWT.Selection, new Event());
                });
        until("it is replaced", () -> aTableHas("user 1") && !aTableHas("ann"));
    }

    @Test
    void thePlotsFollowTheSelectedTimeAndUser() throws IOException {
        ITmfTrace trace = start(log());
        until("it is read", () -> shows("72 jobs of 2 users") && shows("The mean think time"));
        assertEquals(
                "bob",
                trace.getNext(trace.seekEvent(1L)).getContent().getField("User").getValue());
        PlotCanvas graph = visible(UsersCanvas.class).findFirst().orElseThrow().canvas();
        screenshot("jobs");
        assertTrue(texts(graph.figure().orElseThrow().shapes()).containsAll(List.of("ann", "bob", "2024-03-02")));
        Widgets.pick("Think times");
        // 47 of 50 minutes, and 23 of 110.
        awaitThinkTimes("70 of 1.16 h");
        drag(graph, 1, 10, 58, 10, 58);
        awaitThinkTimes("23 of 1.83 h");
        TmfSignalManager.dispatchSignal(new TmfSelectionRangeUpdatedSignal(
                this,
                TmfTimestamp.fromSeconds(1_709_251_200L),
                TmfTimestamp.fromSeconds(1_709_251_200L + 4 * 3600),
                trace));
        awaitThinkTimes("2 of 1.83 h");
        assertTrue(shows("Only what bob submits from 2024-03-01 00:00:00 to 2024-03-01 04:00:00."));
        key(graph, SWT.ESC);
        awaitThinkTimes("70 of 1.16 h");
        key(graph, 'w');
        assertEquals(
                (47 * 3600 + 600) / 1.5,
                (SharedTime.window().to() - SharedTime.window().from()) / 1e9,
                1);
    }
}
