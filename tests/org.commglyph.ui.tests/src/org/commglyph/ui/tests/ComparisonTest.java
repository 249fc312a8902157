package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.commglyph.display.draw.Span;
import org.commglyph.ui.active.SharedTime;
import org.commglyph.ui.compare.Compare;
import org.commglyph.ui.compare.ComparisonView;
import org.commglyph.ui.patterns.PatternsView;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.timeline.ChartCanvas;
import org.commglyph.ui.timeline.CommunicationView;
import org.commglyph.ui.timeline.StackPanel;
import org.commglyph.ui.view.AnalysisView;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.core.expressions.EvaluationContext;
import org.eclipse.core.expressions.IEvaluationContext;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Table;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfProjectRegistry;
import org.eclipse.ui.ISources;
import org.eclipse.ui.PartInitException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ComparisonTest extends InWorkbench {
    @AfterEach
    void closeTheView() {
        page().hideView(page().findView(ComparisonView.ID));
    }

    /** Does what the Project Explorer's menu does. */
    private static ITmfTrace compare(Path... files) throws ExecutionException {
        List<Object> elements = Stream.of(files)
                .<Object>map(file -> TmfProjectRegistry.findElement(open(file).getResource(), true))
                .toList();
        page().closeAllEditors(false);
        IEvaluationContext context = new EvaluationContext(null, elements);
        context.addVariable(ISources.ACTIVE_CURRENT_SELECTION_NAME, new StructuredSelection(elements));
        new Compare().execute(new ExecutionEvent(null, Map.of(), null, context));
        until("the verdict shows", () -> shows("differs most"));
        return TmfTraceManager.getInstance().getActiveTrace();
    }

    private static List<ChartCanvas> timelines() {
        Supplier<List<ChartCanvas>> all =
                () -> visible(StackPanel.class).findFirst().orElseThrow().canvases();
        until(
                "the timelines are drawn",
                () -> all.get().size() == 2 && all.get().stream().allMatch(ChartCanvas::isCurrent));
        return all.get();
    }

    private static void type(String tip, String text) {
        Combo field = visible(Combo.class)
                .filter(combo -> String.valueOf(combo.getToolTipText()).startsWith(tip))
                .findFirst()
                .orElseThrow();
        field.setText(text);
        field.notifyListeners(SWT.DefaultSelection, new Event());
    }

    @Test
    void realAgainstSimulated() throws ExecutionException {
        Settings.setFolders(List.of(ROOT.resolve("examples").toString()));
        Path[] files = {ROOT.resolve("examples/real.tar.xz"), ROOT.resolve("examples/simulated.paje.gz")};
        ITmfTrace experiment = compare(files);
        assertEventsAreMerged(experiment);
        type("Where the compared part begins", "MPI_Scan:last");
        until("the lack is told", () -> shows("real.tar.xz: has no landmark MPI_Scan:last"));
        type("Where the compared part begins", "init");
        type("Where it ends", "finalize");
        until("the cut counts", () -> shows("MPI_Send differs most"));
        List<ChartCanvas> both = timelines();
        screenshot("comparison");
        // The simulation's MPI_Init ends at 0.
        double shift = both.get(0).viewport().time().from()
                - both.get(1).viewport().time().from();
        assertTrue(shift > 1e8 && both.get(1).viewport().time().from() == 0);
        key(both.get(1), 'w');
        key(both.get(0), 'd');
        Span simulated = timelines().get(1).viewport().time();
        assertTrue(simulated.from() > 0 && simulated.length() < 3e8);
        assertEquals(simulated.from() + shift, both.get(0).viewport().time().from(), 1);
        assertEquals(simulated.length(), both.get(0).viewport().time().length(), 1);
        press(ComparisonView.ID, "Logical");
        timelines()
                .forEach(canvas ->
                        assertEquals(new Span(0, 21), canvas.viewport().time()));
        press(ComparisonView.ID, "Physical");
        Widgets.pick("Patterns");
        Table table = visible(Table.class)
                .filter(each ->
                        each.getColumnCount() > 0 && each.getColumn(0).getText().equals("Source"))
                .findFirst()
                .orElseThrow();
        table.setSelection(2);
        table.notifyListeners(SWT.DefaultSelection, new Event());
        assertEquals("straggler.c:21 MPI_Send", selectedSource());
        // The same traces lead to the same experiment, which has kept its landmarks.
        assertEquals(experiment.getName(), compare(files).getName());
        assertTrue(shows("MPI_Send differs most"));
    }

    @Test
    void theOtherViewsShareTheWindowOfAnExperiment() throws ExecutionException, PartInitException {
        compare(ROOT.resolve("examples/simulated.paje.gz"), ROOT.resolve("examples/real.tar.xz"));
        page().showView(CommunicationView.ID);
        picture();
        key(SWT.HOME);
        long whole = context().getWindowRange().getEndTime().toNanos();
        key('w');
        until(
                "the window is narrower",
                () -> context().getWindowRange().getEndTime().toNanos() < whole);
    }

    @Test
    void theOtherViewsShowTheRunThatIsChosenAndTheExperimentKeepsIt() throws ExecutionException, PartInitException {
        Path[] files = {fixture("stencil-default-smpi-16.paje.gz"), fixture("stencil-rab2-smpi-16.paje.gz")};
        compare(files);
        page().showView(CommunicationView.ID);
        picture();
        assertEquals(files[0].toString(), view().trace().orElseThrow().getPath());
        view().broadcast(new TmfSelectionRangeUpdatedSignal(
                this,
                TmfTimestamp.fromNanos(10),
                TmfTimestamp.fromNanos(2000),
                TmfTraceManager.getInstance().getActiveTrace()));
        assertEquals(2000, SharedTime.selection().to());

        Menu menu = ((MenuManager) view().getViewSite().getActionBars().getMenuManager())
                .createContextMenu(canvas().getShell());
        menu.notifyListeners(SWT.Show, new Event());
        Menu runs = Stream.of(menu.getItems())
                .filter(item -> item.getText().endsWith(" Run"))
                .findFirst()
                .orElseThrow()
                .getMenu();
        runs.notifyListeners(SWT.Show, new Event());
        runs.getItem(1).setSelection(true);
        runs.getItem(1).notifyListeners(SWT.Selection, new Event());
        until("the view says so", () -> view().getContentDescription().startsWith("Only stencil-rab2"));
        picture();
        screenshot("chosen-run");
        assertEquals(SharedTime.selection().from(), SharedTime.selection().to());
        assertEquals(view().chart(), ((AnalysisView) page().findView(PatternsView.ID)).chart());

        compare(files);
        assertEquals(files[1].toString(), view().trace().orElseThrow().getPath());
    }

    /** Seeking gives what reading from the beginning does. */
    private static void assertEventsAreMerged(ITmfTrace experiment) {
        List<ITmfEvent> events = new ArrayList<>();
        ITmfContext context = experiment.seekEvent(0L);
        Stream.generate(() -> experiment.getNext(context))
                .takeWhile(Objects::nonNull)
                .forEach(events::add);
        assertEquals(
                TmfTraceManager.getTraceSet(experiment).stream()
                        .mapToLong(ITmfTrace::getNbEvents)
                        .sum(),
                events.size());
        for (int index = 1; index < events.size(); index += 97) {
            assertEquals(
                    events.get(index).getTimestamp(),
                    experiment.getNext(experiment.seekEvent((long) index)).getTimestamp());
        }
    }
}
