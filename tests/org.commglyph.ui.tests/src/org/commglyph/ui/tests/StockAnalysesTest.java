package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.text.NumberFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.explore.Explorer;
import org.commglyph.tmf.CallStacks;
import org.commglyph.tmf.Stage;
import org.commglyph.trace.Window;
import org.commglyph.ui.active.SharedTime;
import org.commglyph.ui.timeline.CommunicationView;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.runtime.jobs.IJobChangeEvent;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.jobs.JobChangeAdapter;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceType;
import org.eclipse.tracecompass.tmf.core.request.ITmfEventRequest;
import org.eclipse.tracecompass.tmf.core.request.TmfEventRequest;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.statistics.TmfStatisticsModule;
import org.eclipse.tracecompass.tmf.core.synchronization.TimestampTransformFactory;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.experiment.TmfExperiment;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfExperimentElement;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfExperimentFolder;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfOpenTraceHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfProjectRegistry;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceElement;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceTypeUIUtils;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.widgets.TimeGraphControl;
import org.eclipse.ui.PartInitException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Trace Compass's own analyses and experiments, which begin before our traces have events. */
class StockAnalysesTest extends InWorkbench {
    private static final String FLAME_CHART = "org.eclipse.linuxtools.tmf.ui.views.callstack";
    private static final String STATISTICS = "org.eclipse.linuxtools.tmf.ui.views.statistics";
    private static final String BLOCKING = "patterns-blocking-smpi-16.paje.gz";
    /** 225 sends and as many receives, 15 barriers, MPI_Init and MPI_Finalize on each of 16 ranks. */
    private static final long CALLS = 2 * 225 + 17 * 16;

    @AfterEach
    void closeTheViews() {
        until("all jobs end", () -> Job.getJobManager().isIdle());
        Stream.of(FLAME_CHART, STATISTICS).forEach(id -> page().hideView(page().findView(id)));
    }

    /** One that no test has opened. */
    private static Path copyOf(String fixture) throws IOException {
        return Files.copy(
                fixture(fixture), Files.createTempDirectory(OUT, "copy").resolve(fixture));
    }

    /** Holds back the reading until something else has happened. */
    private static ITmfTrace openLate(Path file, Consumer<ITmfTrace> meanwhile) {
        CompletableFuture<Job> reading = new CompletableFuture<>();
        IJobChangeListener delay = new JobChangeAdapter() {
            @Override
            public void aboutToRun(IJobChangeEvent event) {
                if (event.getJob().getName().endsWith("Communication") && reading.complete(event.getJob())) {
                    event.getJob().sleep();
                }
            }
        };
        Job.getJobManager().addJobChangeListener(delay);
        try {
            ITmfTrace trace = start(file);
            until("the reading waits", () -> reading.isDone() && reading.join().getState() == Job.SLEEPING);
            meanwhile.accept(trace);
            reading.join().wakeUp();
            until("the analysis ends", () -> analysis(trace).delayStage() instanceof Stage.Ready);
            return trace;
        } finally {
            Job.getJobManager().removeJobChangeListener(delay);
        }
    }

    private static void awaitTotal(long events) {
        String total = NumberFormat.getInstance().format(events);
        until(
                "the Statistics view counts " + total,
                () -> visible(Tree.class)
                        .filter(tree -> tree.getColumnCount() > 1
                                && tree.getColumn(0).getText().equals("Level"))
                        .flatMap(tree -> Stream.of(tree.getItems()))
                        .anyMatch(row -> row.getText(1).equals(total)));
    }

    @Test
    void theFlameChartShowsATraceThatOpensWhileItIsThere() throws Exception {
        page().showView(FLAME_CHART);
        Path file = copyOf(BLOCKING);
        for (int turn = 0; turn < 2; turn++) {
            ITmfTrace trace = openLate(
                    file,
                    any -> until(
                            "the call stacks begin",
                            () -> Stream.of(Job.getJobManager().find(null))
                                    .anyMatch(job ->
                                            job.getName().endsWith("Call Stacks") && job.getState() == Job.RUNNING)));
            until(
                    "it has rows",
                    () -> visible(TimeGraphControl.class).anyMatch(control -> control.getExpandedElementCount() > 16)
                            && Job.getJobManager().isIdle());
            assertEquals(
                    trace.getStartTime().toNanos(),
                    ((CallStacks) trace.getAnalysisModule(CallStacks.ID))
                            .getStateSystem()
                            .getStartTime());
            screenshot("flames at once");
            page().closeAllEditors(false);
        }
    }

    @Test
    void theStatisticsRunOnlyForTheirViewAndCountTheLatestEvents() throws Exception {
        Path file = copyOf(BLOCKING);
        ITmfTrace trace = open(file);
        until("all jobs end", () -> Job.getJobManager().isIdle());
        assertNull(((TmfStatisticsModule) trace.getAnalysisModule(TmfStatisticsModule.ID)).getStatistics());
        page().showView(STATISTICS);
        awaitTotal(CALLS);
        until("all jobs end", () -> Job.getJobManager().isIdle());
        screenshot("stock statistics");
        page().closeAllEditors(false);
        page().hideView(page().findView(STATISTICS));

        Files.copy(fixture("cancel-smpi-4.paje.gz"), file, StandardCopyOption.REPLACE_EXISTING);
        ITmfTrace changed = openLate(file, any -> assertDoesNotThrow(() -> page().showView(STATISTICS)));
        assertTrue(changed.getNbEvents() > 0 && changed.getNbEvents() != CALLS);
        awaitTotal(changed.getNbEvents());
    }

    @Test
    void aRequestWaitsForTheEvents() throws IOException {
        TmfEventRequest request = new TmfEventRequest(
                ITmfEvent.class, 0, ITmfEventRequest.ALL_DATA, ITmfEventRequest.ExecutionType.FOREGROUND) {};
        openLate(copyOf(BLOCKING), trace -> trace.sendRequest(request));
        until("the request is served", request::isCompleted);
        assertEquals(CALLS, request.getNbRead());
    }

    private static TmfTraceElement elementOf(Path file) {
        ITmfTrace trace = open(file);
        page().closeAllEditors(false);
        return (TmfTraceElement) TmfProjectRegistry.findElement(trace.getResource(), true);
    }

    @Test
    void aGenericExperimentHasTheEventsOfAllItsTraces() throws Exception {
        List<TmfTraceElement> runs =
                List.of(elementOf(copyOf(BLOCKING)), elementOf(fixture("requests-eztrace-13.tar.xz")));
        TmfExperimentFolder parent = runs.get(0).getProject().getExperimentsFolder();
        IFolder folder = parent.getResource().getFolder("Generic");
        folder.create(false, true, null);
        TmfExperimentElement element = parent.addExperiment(folder);
        runs.forEach(run -> element.addTrace(run, false));
        TmfTraceTypeUIUtils.setTraceType(folder, TmfTraceType.getTraceType(TmfTraceType.DEFAULT_EXPERIMENT_TYPE));
        TmfOpenTraceHelper.openFromElement(element);
        until("it opens", () -> element.getTrace() != null);
        TmfExperiment experiment = (TmfExperiment) element.getTrace();
        long events = experiment.getTraces().stream()
                .mapToLong(ITmfTrace::getNbEvents)
                .sum();
        assertTrue(events > CALLS);
        until("it is indexed", () -> experiment.getNbEvents() == events && !experiment.isIndexing());
        assertTrue(experiment.getTraces().stream()
                .map(run -> run.getNext(run.seekEvent(run.getNbEvents() - 1)).getTimestamp())
                .allMatch(experiment.getTimeRange()::contains));
        assertEquals(experiment.readStart(), experiment.getStartTime());
        picture();
        screenshot("experiment");
    }

    /** The calls that the trace server makes, which signals nothing before it reads. */
    @Test
    void anExperimentWithNoEditorHasEventsAtOnce() throws Exception {
        TmfTraceElement element = elementOf(copyOf(BLOCKING));
        ITmfTrace trace = element.instantiateTrace();
        trace.initTrace(
                element.getResource(), element.getResource().getLocation().toOSString(), ITmfEvent.class);
        TmfExperiment experiment = new TmfExperiment(ITmfEvent.class, "served", new ITmfTrace[] {trace}, 100, null);
        try {
            experiment.indexTrace(true);
            assertEquals(CALLS, experiment.getNbEvents());
            assertEquals(trace.getTimeRange(), experiment.getTimeRange());
        } finally {
            experiment.dispose();
        }
    }

    @Test
    void aTimeOffsetShiftsTheEventsAndWhatIsSharedWithOurViews() throws Exception {
        long offset = 5_000_000_000L;
        Path file = copyOf(BLOCKING);
        TmfTraceElement element = elementOf(file);
        // What Apply Time Offset does after its dialog.
        element.deleteSupplementaryResources();
        element.refreshSupplementaryFolder();
        TimestampTransformFactory.setTimestampTransform(
                element.getResource(), TimestampTransformFactory.createWithOffset(offset));
        ITmfTrace trace = open(file);
        TmfTimeRange whole =
                new TmfTimeRange(TmfTimestamp.fromNanos(offset), TmfTimestamp.fromNanos(offset + 7_324_225));
        assertEquals(whole, trace.getTimeRange());
        ITmfEvent event = trace.getNext(trace.seekEvent(500L));
        assertTrue(whole.contains(event.getTimestamp()));
        assertEquals(
                event.getTimestamp(),
                trace.getNext(trace.seekEvent(event.getTimestamp())).getTimestamp());
        assertEquals(List.of(offset + 7, 7L), List.of(SharedTime.toShared(7), SharedTime.toOwn(offset + 7)));

        view().setAxis(TimeAxis.PHYSICAL);
        jump(new Viewport(TimeAxis.PHYSICAL, new Span(1e6, 2e6), new Span(0, 16)));
        assertEquals(
                offset + 1_000_000, context().getWindowRange().getStartTime().toNanos());
        click(1.5e6, 3.5, 1);
        assertEquals(
                offset + 1.5e6, context().getSelectionRange().getStartTime().toNanos(), 1e4);
        TmfSignalManager.dispatchSignal(new TmfSelectionRangeUpdatedSignal(
                this, TmfTimestamp.fromNanos(offset + 1_100_000), TmfTimestamp.fromNanos(offset + 1_200_000), trace));
        until(
                "the chart follows",
                () -> view().exploration()
                        .ask(Explorer::period)
                        .orElseThrow()
                        .equals(Optional.of(new Window(1_100_000, 1_200_000))));

        CallStacks stacks = (CallStacks) trace.getAnalysisModule(CallStacks.ID);
        stacks.schedule();
        assertTrue(stacks.waitForCompletion());
        assertEquals(offset, stacks.getStateSystem().getStartTime());
        assertEquals(offset + 7_324_225, stacks.getStateSystem().getCurrentEndTime(), 1);
    }

    @Test
    void thePlotAlignsWithAFlameChartButNotWithOneThatIsNarrowOrHidden() throws PartInitException {
        open(fixture(BLOCKING));
        key('t');
        int whole = picture().frame().plotWidth();
        EModelService model = view().getSite().getService(EModelService.class);
        MUIElement chart = view().getSite().getService(MPart.class).getCurSharedRef();
        MUIElement flames =
                page().showView(FLAME_CHART).getSite().getService(MPart.class).getCurSharedRef();
        view().performAlign(Frame.LEFT + 100, whole - 100);
        assertEquals(whole - 100, canvas().frame().plotWidth());
        view().performAlign(Frame.LEFT, whole / 2);
        assertEquals(whole, canvas().frame().plotWidth());
        model.move(flames, chart.getParent());
        page().showView(FLAME_CHART);
        until(
                "it has rows",
                () -> visible(TimeGraphControl.class).anyMatch(control -> control.getExpandedElementCount() > 16));
        page().showView(CommunicationView.ID);
        view().performAlign(Frame.LEFT + 100, whole - 100);

        assertEquals(whole, picture().frame().plotWidth());
    }
}
