package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.tmf.CallStacks;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Widget;
import org.eclipse.tracecompass.statesystem.core.ITmfStateSystem;
import org.eclipse.tracecompass.statesystem.core.interval.ITmfStateInterval;
import org.eclipse.tracecompass.tmf.core.event.ITmfEvent;
import org.eclipse.tracecompass.tmf.core.event.lookup.ITmfCallsite;
import org.eclipse.tracecompass.tmf.core.event.lookup.ITmfSourceLookup;
import org.eclipse.tracecompass.tmf.core.resources.ITmfMarker;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.project.model.ITmfProjectModelElement;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfProjectRegistry;
import org.eclipse.tracecompass.tmf.ui.widgets.timegraph.widgets.TimeGraphControl;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.views.properties.IPropertyDescriptor;
import org.eclipse.ui.views.properties.IPropertySource;
import org.junit.jupiter.api.Test;

class TraceCompassTest extends InWorkbench {
    private static Table events() {
        return visible(Table.class)
                .filter(table -> table.getColumnCount() > 5)
                .findFirst()
                .orElseThrow();
    }

    private static String cell(TableItem row, String column) {
        return row.getText(Stream.of(events().getColumns())
                .map(TableColumn::getText)
                .toList()
                .indexOf(column));
    }

    private static void tell(int type, Widget item) {
        Event event = new Event();
        event.item = item;
        events().notifyListeners(type, event);
    }

    /** As a right click at a pixel of the selected row does. */
    private static void showMenu(int x) {
        Event detect = new Event();
        detect.x = events().toDisplay(x, 60).x;
        detect.y = events().toDisplay(x, 60).y;
        events().notifyListeners(SWT.MenuDetect, detect);
        events().getMenu().setVisible(true);
    }

    /** Types into the search row, as a user does after a click there. */
    private static void search(String column, String text) {
        until(
                "the table is filled",
                () -> events().getItemCount() > 2
                        && !cell(events().getItem(1), "Rank").isEmpty());
        Event click = new Event();
        Rectangle bounds = events().getItem(0)
                .getBounds(Stream.of(events().getColumns())
                        .map(TableColumn::getText)
                        .toList()
                        .indexOf(column));
        click.button = 1;
        click.x = bounds.x + 5;
        click.y = bounds.y + 5;
        events().notifyListeners(SWT.MouseDown, click);
        Text field = (Text)
                descendants(events()).filter(Text.class::isInstance).findFirst().orElseThrow();
        field.setText(text);
        key(field, SWT.CR);
    }

    @Test
    void anEventIsFoundInTheTableSelectedInTheChartAndOpensItsSource() {
        open(EXAMPLE);
        search("To", "^777$");
        until(
                "it is found",
                () -> events().getSelectionCount() == 1
                        && cell(events().getSelection()[0], "To").equals("777"));
        TableItem row = events().getSelection()[0];
        assertEquals(
                List.of("772", "MPI_Isend", "1", "1024", "patterns.c:46"),
                Stream.of("Rank", "Event type", "Tag", "Bytes", "Called from")
                        .map(column -> cell(row, column))
                        .toList());

        page().activate(page().getActiveEditor());
        tell(SWT.Selection, row);
        until(
                "the chart selects it",
                () -> view().exploration()
                        .ask(explorer -> explorer.item()
                                .map(item -> item.rankIn(explorer.chart().run().trace())))
                        .orElseThrow()
                        .equals(Optional.of(OptionalInt.of(772))));
        Widgets.choose(() -> showMenu(300), "Open Source Code");
        assertEquals("patterns.c:46 MPI_Isend", selectedSource());
    }

    private static void awaitRow(String column, String value) {
        until(
                "the table selects " + value,
                () -> events().getSelectionCount() == 1
                        && cell(events().getSelection()[0], column).equals(value)
                        && Job.getJobManager().isIdle());
    }

    @Test
    void aClickOnACallSelectsItsOwnRowAmongThoseOfItsTime() {
        open(EXAMPLE);
        view().setAxis(TimeAxis.LOGICAL);
        jump(new Viewport(TimeAxis.LOGICAL, new Span(4, 6), new Span(1264, 1280)));
        for (int rank : new int[] {1277, 1270, 1278}) {
            click(4.1, rank + 0.5, 1);
            awaitRow("Rank", Integer.toString(rank));
            assertEquals("MPI_Isend", cell(events().getSelection()[0], "Event type"));
            assertEquals(Integer.toString(rank), property("Rank"));
        }
        screenshot("row");
    }

    @Test
    void aCharesCallSelectsItsRowToo() {
        open(fixture("ringshift-projections-8.tar.xz"));
        int row = 5;
        view().exploration()
                .change(explorer -> explorer.show(
                        new Item.Call(explorer.chart().run().trace().calls().first(row))));
        awaitRow(
                "Thread or chare",
                view().exploration()
                        .ask(explorer -> explorer.chart().run().trace().nameOf(row))
                        .orElseThrow());
    }

    @Test
    void theTracesPropertiesAndAnEventsSourceAreTraceCompasss() {
        ITmfTrace trace = open(EXAMPLE);
        IPropertySource element = (IPropertySource) TmfProjectRegistry.findElement(trace.getResource(), true);
        Map<String, Object> shown = Stream.of(element.getPropertyDescriptors())
                .collect(Collectors.toMap(
                        IPropertyDescriptor::getDisplayName,
                        each -> String.valueOf(element.getPropertyValue(each.getId()))));
        assertEquals(List.of("paje", "1,280"), List.of(shown.get("Format"), shown.get("Processes")));

        ITmfContext context = trace.seekEvent(0L);
        ITmfCallsite site = Stream.generate(() -> trace.getNext(context))
                .filter(event -> event.getName().equals("MPI_Isend"))
                .map(event -> ((ITmfSourceLookup) event).getCallsite())
                .findFirst()
                .orElseThrow();
        assertTrue(site.getFileName().endsWith("patterns.c"));
        assertEquals(46, site.getLineNo());
    }

    @Test
    void theChartsBookmarksAreTraceCompasssAndTheTablesShowInTheChart() throws CoreException {
        IFile file = TmfTraceManager.getInstance().getTraceEditorFile(open(EXAMPLE));
        search("Rank", "^5$");
        until(
                "it is found",
                () -> events().getSelectionCount() == 1
                        && cell(events().getSelection()[0], "Rank").equals("5"));
        Widgets.answer(
                "Add Bookmark",
                () -> Widgets.choose(() -> showMenu(2), "Add Bookmark"),
                dialog -> Widgets.type(dialog, "Bookmark", "from the table"));

        jump(new Viewport(TimeAxis.LOGICAL, new Span(4, 8), new Span(592, 608)));
        click(6.1, 600.5, 1);
        Widgets.answer("Add Bookmark", () -> key('b'), dialog -> Widgets.type(dialog, "Bookmark", "from the chart"));
        IMarker own = Stream.of(file.findMarkers(IMarker.BOOKMARK, false, 0))
                .filter(marker -> marker.getAttribute(IMarker.MESSAGE, "").equals("from the chart"))
                .findFirst()
                .orElseThrow();
        assertEquals(
                Long.toString(context().getSelectionRange().getStartTime().toNanos()),
                own.getAttribute(ITmfMarker.MARKER_TIME));

        key(SWT.HOME);
        until(
                "both show",
                () -> texts(canvas().overlay()).containsAll(List.of("rank 600: from the chart", "from the table")));
        screenshot("bookmarks");
        file.deleteMarkers(IMarker.BOOKMARK, false, 0);
        until("both go", () -> texts(canvas().overlay()).isEmpty());
    }

    @Test
    void callStacksRunOnlyForAFlameViewAndHoldEveryCall() throws Exception {
        ITmfTrace trace = open(fixture("patterns-subcomm-scorep-16.tar.xz"));
        CallStacks stacks = (CallStacks) trace.getAnalysisModule(CallStacks.ID);
        until("all jobs end", () -> Job.getJobManager().isIdle());
        assertNull(stacks.getStateSystem());

        for (String name : List.of("Flame Chart", "Flame Graph")) {
            StreamSupport.stream(stacks.getOutputs().spliterator(), false)
                    .filter(output -> output.getName().startsWith(name))
                    .findFirst()
                    .orElseThrow()
                    .requestOutput();
            until(
                    name + " shows",
                    () -> page().getActivePart().getTitle().startsWith(name)
                            && stacks.getStateSystem() != null
                            && stacks.getStateSystem().waitUntilBuilt(0));
            IViewPart flames = (IViewPart) page().getActivePart();
            page().toggleZoom(page().getReference(flames));
            until(
                    name + " has rows",
                    () -> visible(TimeGraphControl.class).anyMatch(control -> control.getExpandedElementCount() > 3)
                            && Job.getJobManager().isIdle());
            screenshot(name);
            page().toggleZoom(page().getReference(flames));
            page().hideView(flames);
        }

        ITmfStateSystem states = stacks.getStateSystem();
        ITmfContext context = trace.seekEvent(0L);
        for (ITmfEvent event = trace.getNext(context); event != null; event = trace.getNext(context)) {
            long start = event.getTimestamp().toNanos();
            List<Object> frames = new ArrayList<>();
            for (int level : states.getQuarks(
                    "Processes",
                    "rank %02d".formatted(event.getContent().getField("Rank").getValue()),
                    "*",
                    "CallStack",
                    "*")) {
                ITmfStateInterval frame = states.querySingleState(start, level);
                frames.add(List.of(String.valueOf(frame.getValue()), frame.getEndTime() + 1 - frame.getStartTime()));
            }
            assertTrue(
                    frames.contains(List.of(
                            event.getName(),
                            event.getContent().getField("Duration (ns)").getValue())),
                    event + " in " + frames);
        }
    }

    @Test
    void ourViewsAreUnderTheTraceInTheProjectExplorer() {
        ITmfProjectModelElement element =
                TmfProjectRegistry.findElement(open(EXAMPLE).getResource(), true);
        until(
                "the views are listed",
                () -> names(element)
                        .toList()
                        .containsAll(List.of("Summary", "Communication", "Patterns", "Call Stacks", "Flame Chart")));
    }

    private static Stream<String> names(ITmfProjectModelElement element) {
        return Stream.concat(
                Stream.of(element.getName()), element.getChildren().stream().flatMap(TraceCompassTest::names));
    }
}
