package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.RunPart;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.chart.Picture;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.explore.Strip;
import org.commglyph.tmf.Stage;
import org.commglyph.trace.text.Numbers;
import org.commglyph.ui.source.PatternMark;
import org.commglyph.ui.statistics.GridView;
import org.commglyph.ui.summary.SummaryView;
import org.commglyph.ui.timeline.CommunicationView;
import org.commglyph.ui.timeline.StripCanvas;
import org.commglyph.ui.widgets.PlotCanvas;
import org.eclipse.core.runtime.jobs.IJobChangeEvent;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.jobs.JobChangeAdapter;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.texteditor.ITextEditor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** heat.c: a serial set-up, and 40 iterations on 6 × 4 ranks, in which the column at x = 0 has more to do. */
class FirstScreenTest extends InWorkbench {
    private static final Path HEAT = ROOT.resolve("examples/heat-24.paje.gz");

    private static String shown() {
        picture();
        return view().exploration()
                .ask(explorer -> explorer.chart()
                        .partOf(explorer.window())
                        .map(RunPart::label)
                        .orElse(""))
                .orElseThrow();
    }

    /** The view hears of the delays a moment after the analysis has them. */
    private static void openHeat() {
        open(HEAT);
        until("an iteration is shown", () -> shown().startsWith("Iteration"));
    }

    private static StripCanvas strip() {
        return visible(StripCanvas.class).findFirst().orElseThrow();
    }

    @BeforeEach
    void showTheUsualViews() throws PartInitException {
        page().showView(SummaryView.ID);
        page().showView(GridView.ID);
    }

    @Test
    void aTraceOpensOnItsSummaryAndOneIterationAndTheSummaryLeadsOn() {
        openHeat();

        assertTrue(shows("24 ranks on a 6×4 grid with edges"));
        assertTrue(shown().matches("Iteration \\d+"), shown());
        assertEquals(
                List.of("Halo exchange", "Allreduce"),
                picture().slots().stream().map(slot -> slot.item().name()).toList());
        screenshot("first screen");
        follow("Set-up", "chart");
        assertEquals("Set-up", shown());
        follow("Main loop", "chart");
        assertEquals("Main loop", shown());
        follow("heat.c:21,22", "code");
        assertTrue(selectedSource().startsWith("heat.c:21 MPI_"), selectedSource());
        until(
                "the line speaks of its operation",
                () -> annotations()
                        .anyMatch(text -> text.startsWith("Halo exchange, 4 directions, by axis, 40 times")));
    }

    private static Stream<String> annotations() {
        ITextEditor editor = (ITextEditor) page().getActiveEditor();
        List<Annotation> all = new ArrayList<>();
        editor.getDocumentProvider()
                .getAnnotationModel(editor.getEditorInput())
                .getAnnotationIterator()
                .forEachRemaining(all::add);
        return all.stream().filter(PatternMark.class::isInstance).map(Annotation::getText);
    }

    @Test
    void theStripAndTheKeysMoveByIteration() {
        openHeat();
        String typical = shown();
        int end = (int) picture().frame().columns().to();

        drag(strip(), 1, end / 2.0, Strip.HEIGHT - 10, end / 2.0, Strip.HEIGHT - 10);
        int clicked = Integer.parseInt(shown().split(" ")[1]);
        key('.');
        assertEquals("Iteration " + (clicked + 1), shown());
        drag(strip(), 1, end / 2.0, Strip.HEIGHT - 10, end * 0.75, Strip.HEIGHT - 10);
        assertTrue(shown().matches("Iteration \\d+") && Integer.parseInt(shown().split(" ")[1]) > clicked + 5, shown());
        key(SWT.HOME);
        assertEquals(0, picture().frame().viewport().time().from());
        key('i');
        assertEquals(typical, shown());
    }

    @Test
    void theMapFollowsTheIterationAndSelectsARank() {
        openHeat();
        PlotCanvas map = Statistics.canvas(GridView.ID);
        String iteration = shown();
        until("the map is of the iteration", () -> map.figure().isPresent() && shows(iteration + ". The 6×4 grid"));

        page().activate(page().findView(GridView.ID));
        assertTrue(Statistics.point(map, SWT.MouseDown, "Rank 18,").startsWith("Rank 18, x = 0, y = 3\ncomputing"));
        assertEquals(iteration, shown());
        assertEquals(
                Optional.of(OptionalInt.of(18)),
                view().exploration()
                        .ask(explorer -> explorer.item()
                                .orElseThrow()
                                .rankIn(explorer.chart().run().trace())));
    }

    @Test
    void patternsAreUnderTheirOperationsWithTimes() {
        openHeat();
        TreeItem halo = row("Halo exchange");

        assertEquals(List.of("40", "heat.c:21,22"), List.of(cell(halo, "Times"), cell(halo, "Source")));
        // The summary has 28.1 µs for each of 40 iterations.
        assertEquals(40 * 0.0281, Double.parseDouble(cell(halo, "Time").replace(" ms", "")), 0.01);
        Event expand = new Event();
        expand.item = halo;
        patterns().notifyListeners(SWT.Expand, expand);
        halo.setExpanded(true);
        assertEquals(4, halo.getItemCount());
        assertTrue(Stream.of(halo.getItems())
                .allMatch(pattern -> cell(pattern, "Round").endsWith("s")));
        choose(halo);
        assertTrue(property("Operation").startsWith("Halo exchange"), property("Operation"));
        screenshot("operations");
    }

    @Test
    void theFilterTheRowsTheZoomAndTheSelectionComeBack() throws PartInitException {
        open(fixture("patterns-subcomm-scorep-16.tar.xz"));
        Widgets.choose("Group Rows By", "2 Communicators of 8");
        view().exploration().change(explorer -> explorer.setFilter(Filter.NONE.withRanks(Numbers.parse("2-13"))));
        jump(new Viewport(TimeAxis.LOGICAL, new Span(4, 9), new Span(1, 9)));
        click(4.1, 3.5, 1);
        Picture before = picture();
        Optional<Item> selected = view().exploration().item();

        // The workbench saves and restores a view's state in the same way over a restart.
        page().hideView(view());
        page().showView(CommunicationView.ID);

        assertEquals(
                List.of(
                        before.frame().viewport(),
                        before.look().filter(),
                        before.look().rows().groups(),
                        selected.orElseThrow()),
                List.of(
                        picture().frame().viewport(),
                        picture().look().filter(),
                        picture().look().rows().groups(),
                        view().exploration().item().orElseThrow()));
    }

    @Test
    void aLaptopsScreenHasRoomForStatisticsAndSource() throws PartInitException {
        page().getWorkbenchWindow().getShell().setSize(1366, 740);
        openHeat();
        follow("heat.c:21,22", "code");
        selectedSource();
        Statistics.open();
        StyledText source = (StyledText) page().getActiveEditor().getAdapter(Control.class);
        screenshot("laptop");

        assertTrue(
                source.getClientArea().height >= 9 * source.getLineHeight() && source.getClientArea().width > 700,
                source.getClientArea().toString());
        assertTrue(
                Statistics.canvas().getSize().x >= 480 && Statistics.canvas().getSize().y >= 280,
                Statistics.canvas().getSize().toString());
    }

    @Test
    void anotherTracesPictureIsGoneBeforeTheNewOneIsDrawn() {
        openHeat();
        IJobChangeListener hold = new JobChangeAdapter() {
            @Override
            public void aboutToRun(IJobChangeEvent event) {
                if (event.getJob().getName().startsWith("Drawing")) {
                    event.getJob().cancel();
                }
            }
        };
        Job.getJobManager().addJobChangeListener(hold);
        try {
            ITmfTrace next = start(EXAMPLE);
            until("the analysis ends", () -> analysis(next).delayStage() instanceof Stage.Ready);
            ImageData screen = screenshot("between");
            Point corner = canvas().toDisplay(0, canvas().getSize().y / 2);

            assertEquals(
                    1,
                    IntStream.range(0, canvas().getSize().x)
                            .map(x -> screen.getPixel(corner.x + x, corner.y))
                            .distinct()
                            .count());
        } finally {
            Job.getJobManager().removeJobChangeListener(hold);
        }
    }

    @Test
    void damageShowsInTheChart() throws IOException {
        byte[] whole = Files.readAllBytes(HEAT);
        open(Files.write(OUT.resolve("cut.paje.gz"), Arrays.copyOf(whole, whole.length / 2)));

        assertTrue(
                texts(picture().shapes()).stream().anyMatch(text -> text.startsWith("Damage")),
                texts(picture().shapes()).toString());
    }
}
