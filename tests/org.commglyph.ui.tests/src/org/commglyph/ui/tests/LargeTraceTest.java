package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.Span;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.Stage;
import org.commglyph.tmf.StageChangedSignal;
import org.commglyph.ui.patterns.PatternsView;
import org.commglyph.ui.view.AnalysisView;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.ui.PartInitException;
import org.junit.jupiter.api.Test;

class LargeTraceTest extends InWorkbench {
    /** Holds the analysis once the trace has been read. */
    public static final class Gate {
        private final CompletableFuture<Boolean> opened = new CompletableFuture<>();

        /** They may come after the gate in the order of listeners. */
        private final List<AnalysisView> views = List.of(view(), (AnalysisView) page().findView(PatternsView.ID));

        @TmfSignalHandler
        public void stageChanged(StageChangedSignal signal) {
            if (signal.getSource() instanceof CommunicationAnalysis analysis
                    && analysis.stage() instanceof Stage.Working working
                    && working.preview().isPresent()) {
                views.forEach(view -> view.signalled(signal));
                opened.join();
            }
        }
    }

    private static Path ring(int ranks, int turns) throws IOException {
        StringBuilder rows = new StringBuilder();
        for (int turn = 0; turn < turns * ranks; turn++) {
            int rank = turn % ranks;
            int time = turn / ranks * 10;
            rows.append("State, rank-%d, MPI_STATE, %d, %d, 1, 0, MPI_Isend\n".formatted(rank, time, time + 1));
            rows.append("Link, 0, MPI_LINK, %d, %d, 5, PTP, rank-%d, rank-%d\n"
                    .formatted(time, time + 5, rank, (rank + 1) % ranks));
            rows.append("State, rank-%d, MPI_STATE, %d, %d, 3, 0, MPI_Waitall\n".formatted(rank, time + 2, time + 5));
        }
        return Files.writeString(OUT.resolve("ring-" + ranks + ".csv"), rows);
    }

    @Test
    void thePhysicalTimelineShowsBeforeTheAnalysisEnds() throws IOException, PartInitException {
        page().showView(PatternsView.ID);
        page().activate(view());
        Gate gate = new Gate();
        TmfSignalManager.register(gate);
        try {
            start(ring(7000, 10));
            assertEquals(TimeAxis.PHYSICAL, picture().frame().viewport().axis());
            assertEquals(new Span(0, 7000), canvas().viewport().rows());
            until("the other views show the stage", () -> shows("Ordering…"));
            screenshot("early");
        } finally {
            gate.opened.complete(true);
            TmfSignalManager.deregister(gate);
        }
        until("the patterns show", () -> !picture().slots().isEmpty());
        assertEquals("Ring +1", picture().slots().get(0).pattern().formula().label());
    }

    /** Half of a small run, and then comments that make the file large. */
    @Test
    void aLargeTracesBeginningShowsWholeWhileTheRestIsRead() throws IOException {
        Path file = OUT.resolve("padded.paje");
        try (InputStream packed = new GZIPInputStream(Files.newInputStream(ROOT.resolve("examples/heat-24.paje.gz")))) {
            String text = new String(packed.readAllBytes(), StandardCharsets.UTF_8);
            Files.writeString(
                    file,
                    text.substring(0, text.indexOf('\n', text.length() / 2) + 1)
                            + ("#".repeat(999) + "\n").repeat(130_000));
        }
        Gate gate = new Gate();
        TmfSignalManager.register(gate);
        try {
            start(file);
            assertTrue(
                    picture().frame().viewport().time().length() > 100,
                    picture().frame().toString());
            until("it says so", () -> view().getContentDescription().contains("beginning"));
            screenshot("beginning");
        } finally {
            gate.opened.complete(true);
            TmfSignalManager.deregister(gate);
        }
        until("all is read", () -> view().getContentDescription().isEmpty());
    }

    @Test
    void fiftyOpensAndClosesLeaveNoStoreMapped() throws IOException {
        Path file = ring(16, 2);
        for (int turn = 0; turn < 50; turn++) {
            open(file);
            assertTrue(mapsAStore());

            page().closeAllEditors(false);
            until(
                    "the store is released",
                    () -> TmfTraceManager.getInstance().getOpenedTraces().isEmpty() && !mapsAStore());
        }
    }

    private static boolean mapsAStore() {
        try {
            return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                    .anyMatch(line -> line.matches(".*\\.tracing/.*(\\.store|\\.tmp).*"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
