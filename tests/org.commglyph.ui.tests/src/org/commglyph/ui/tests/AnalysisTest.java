package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.filter.Wildcards;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.formats.export.ExportFormat;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.Stage;
import org.commglyph.tmf.StageChangedSignal;
import org.commglyph.trace.text.Numbers;
import org.eclipse.core.runtime.jobs.IJobChangeEvent;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.jobs.JobChangeAdapter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.ProgressBar;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.junit.jupiter.api.Test;

class AnalysisTest extends InWorkbench {
    @Test
    void eachFormatIsRecognisedAndTheViewsFollowTheActiveTrace() {
        until("the views say what to do", () -> shows("File > Open Trace"));
        assertEquals("org.commglyph.tmf.paje", open(EXAMPLE).getTraceTypeId());
        assertEquals(
                "org.commglyph.tmf.otf2",
                open(fixture("requests-eztrace-13.tar.xz")).getTraceTypeId());
        assertEquals(new Span(0, 13), picture().frame().viewport().rows());
        assertTrue(shows("receives are not recorded and were inferred"));
        page().closeEditor(page().getActiveEditor(), false);
        until(
                "the first trace is back",
                () -> picture().frame().viewport().rows().to() == 1280);
    }

    @Test
    void theOtherFormatsOpenToo() {
        Map<String, String> types = Map.of(
                "patterns-nonblocking-extrae-16.tar.xz", "paraver",
                "ringshift-projections-8.tar.xz", "projections",
                "ringshift-summary-8.tar.xz", "projections",
                "patterns-blocking-smpi-16.csv.gz", "pjdump",
                "handwritten-otf1.tar.xz", "otf1");
        new TreeMap<>(types).forEach((name, type) -> {
            assertEquals("org.commglyph.tmf." + type, open(fixture(name)).getTraceTypeId());
            screenshot(name);
        });
    }

    @Test
    void theVisibleWindowIsExported() throws IOException {
        open(EXAMPLE);
        jump(new Viewport(TimeAxis.LOGICAL, new Span(0, 20), new Span(16, 32)));
        Job job = view().traceActions().export(ExportFormat.CSV, OUT.resolve("window.csv"), true);
        until("the export ends", () -> job.getResult() != null);
        // Within one group of 16, each iteration has 11, 13, 11, 16 and 16 messages.
        assertEquals(
                2 * 67,
                Files.readAllLines(OUT.resolve("window.csv")).stream()
                        .filter(row -> row.startsWith("Link,"))
                        .count());
    }

    @Test
    void aChosenTimeUnitIsKeptWithTheTrace() throws IOException {
        Path file = Files.copy(
                fixture("patterns-blocking-smpi-16.paje.gz"),
                OUT.resolve("unit.paje.gz"),
                StandardCopyOption.REPLACE_EXISTING);
        assertEquals(7_324_225, open(file).getEndTime().toNanos());
        view().traceActions().reopen(Optional.of(TimeUnit.MS));
        until("the trace is read again", () -> shows("Times are read in ms."));
        page().closeAllEditors(false);
        assertEquals(7324, open(file).getEndTime().toNanos());
    }

    @Test
    void theFileMenuOpensTraces() {
        Menu file =
                page().getWorkbenchWindow().getShell().getMenuBar().getItem(0).getMenu();
        file.notifyListeners(SWT.Show, new Event());
        assertTrue(Stream.of(file.getItems())
                .filter(MenuItem::isEnabled)
                .anyMatch(item -> item.getText().equals("Open &Trace...")));
        file.notifyListeners(SWT.Hide, new Event());
    }

    @Test
    void eventsAreTheCallsInTimeOrder() {
        ITmfTrace trace = open(fixture("patterns-blocking-smpi-16.paje.gz"));
        // 225 sends and as many receives, 15 barriers, MPI_Init and MPI_Finalize on each of 16 ranks.
        assertEquals(2 * 225 + 17 * 16, trace.getNbEvents());
        List<Long> times = new ArrayList<>();
        ITmfContext context = trace.seekEvent(0L);
        for (ITmfEvent event = trace.getNext(context); event != null; event = trace.getNext(context)) {
            times.add(event.getTimestamp().toNanos());
        }
        assertEquals(times.stream().sorted().toList(), times);
        assertEquals(
                times.indexOf(times.get(500)),
                trace.seekEvent(TmfTimestamp.fromNanos(times.get(500))).getRank());
    }

    /** Stops the analysis from within, at its first report of reading. */
    public static final class Brake {
        @TmfSignalHandler
        public void stageChanged(StageChangedSignal signal) {
            if (signal.getSource() instanceof CommunicationAnalysis analysis
                    && analysis.stage() instanceof Stage.Working working
                    && working.task().equals("Reading")) {
                analysis.stop();
            }
        }
    }

    @Test
    void theAnalysisCanBeCancelledBeforeItStartsAndWhileItReadsAndBeRunAgain() {
        IJobChangeListener delay = new JobChangeAdapter() {
            @Override
            public void aboutToRun(IJobChangeEvent event) {
                if (event.getJob().getName().endsWith("Communication")) {
                    event.getJob().sleep();
                }
            }
        };
        Job.getJobManager().addJobChangeListener(delay);
        ITmfTrace trace = start(fixture("patterns-sendrecv-smpi-16.paje.gz"));
        until(
                "the job waits",
                () -> Stream.of(Job.getJobManager().find(null))
                        .anyMatch(job -> job.getName().endsWith("Communication") && job.getState() == Job.SLEEPING));
        until("a progress bar shows", () -> visible(ProgressBar.class).findAny().isPresent());
        Job.getJobManager().removeJobChangeListener(delay);
        press("Cancel");

        Brake brake = new Brake();
        TmfSignalManager.register(brake);
        press("Run Again");
        until(
                "the analysis stops",
                () -> analysis(trace).stage() instanceof Stage.Cancelled
                        && Job.getJobManager().isIdle());
        TmfSignalManager.deregister(brake);
        assertEquals(0, trace.getNbEvents());
        press("Run Again");
        until("the analysis ends", () -> analysis(trace).delayStage() instanceof Stage.Ready);
        key(SWT.HOME);
        assertEquals(
                15,
                picture().slots().stream()
                        .filter(slot -> slot.pattern().messages() > 0)
                        .mapToInt(slot -> slot.occurrences().length)
                        .sum());
    }

    private static void press(String label) {
        until(
                label + " is offered",
                () -> visible(Button.class).anyMatch(button -> button.getText().equals(label)));
        visible(Button.class)
                .filter(button -> button.getText().equals(label))
                .findFirst()
                .orElseThrow()
                .notifyListeners(SWT.Selection, new Event());
    }

    @Test
    void aTraceThatCannotBeReadSaysWhy() throws IOException {
        start(Files.writeString(OUT.resolve("broken.paje"), "%EventDef PajePushState 1\n% Time date\n%EndEventDef\n"));
        until("the reason shows", () -> shows("broken.paje:3: the event's definition lacks the field type"));
        screenshot("failed");
    }

    @Test
    void anExportHasWhatTheFilterShows() throws IOException {
        open(EXAMPLE);
        view().exploration()
                .change(explorer -> explorer.setFilter(new Filter(
                        Numbers.parse("16-31"),
                        new Wildcards("Isend"),
                        Set.of(),
                        Wildcards.ALL,
                        Numbers.ALL,
                        Numbers.parse("4KiB"))));
        Job job = view().traceActions().export(ExportFormat.CSV, OUT.resolve("filtered.csv"), false);
        until("the export ends", () -> job.getResult() != null);
        Map<String, List<String>> rows = Files.readAllLines(OUT.resolve("filtered.csv")).stream()
                .collect(Collectors.groupingBy(row -> row.split(",")[0]));

        // Only the ring in groups of 16 sends 4 KiB, once in each of two iterations.
        assertEquals(2 * 16, rows.get("Link").size());
        assertTrue(rows.get("State").stream()
                .allMatch(row -> row.matches("State,rank-(1[6-9]|2\\d|3[01]),.*MPI_Isend.*")));
    }
}
