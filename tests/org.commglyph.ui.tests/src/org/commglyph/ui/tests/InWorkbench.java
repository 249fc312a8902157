package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.commglyph.chart.Picture;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Shape;
import org.commglyph.tmf.CommunicationAnalysis;
import org.commglyph.tmf.Stage;
import org.commglyph.ui.Startup;
import org.commglyph.ui.patterns.PatternsView;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.timeline.ChartCanvas;
import org.commglyph.ui.timeline.CommunicationView;
import org.eclipse.core.runtime.ILogListener;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jface.action.ActionContributionItem;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeColumn;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.texteditor.ITextEditor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A test that runs on the UI thread of a real workbench, and fails on any logged error. */
abstract class InWorkbench {
    static final Path ROOT = Path.of(System.getProperty("commglyph.root"));
    static final Path OUT = Path.of(System.getProperty("commglyph.out"));
    static final Path EXAMPLE = ROOT.resolve("examples/patterns-1280.paje.gz");

    private static final long PATIENCE_NANOS = 1_000_000_000 * Long.getLong("commglyph.patience", 30);

    private final List<IStatus> errors = new CopyOnWriteArrayList<>();
    private final ILogListener listener = (status, plugin) -> {
        if (status.matches(IStatus.ERROR)) {
            errors.add(status);
        }
    };

    @BeforeEach
    final void listen() {
        Platform.addLogListener(listener);
        page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
        page().activate(view());
        reveal(PatternsView.ID);
    }

    @AfterEach
    final void closeAndCheckTheLog() {
        view().exploration()
                .change(explorer ->
                        explorer.setLook(explorer.look().with(MessageStyle.AUTO).with(ColourBy.FUNCTION)));
        page().closeAllEditors(false);
        until(
                "the traces close",
                () -> TmfTraceManager.getInstance().getOpenedTraces().isEmpty()
                        && canvas().picture().isEmpty());
        view().setAxis(TimeAxis.LOGICAL);
        Optional.ofNullable(page().findView(PatternsView.ID)).ifPresent(any -> press(PatternsView.ID, "Operations"));
        Settings.setColours(Map.of());
        Settings.setMappings(List.of());
        Settings.setFolders(List.of());
        Platform.removeLogListener(listener);
        assertEquals(List.of(), errors);
    }

    static Path fixture(String name) {
        return ROOT.resolve("tests/resources/traces").resolve(name);
    }

    static IWorkbenchPage page() {
        return PlatformUI.getWorkbench().getWorkbenchWindows()[0].getActivePage();
    }

    static CommunicationView view() {
        return (CommunicationView) page().findView(CommunicationView.ID);
    }

    static ChartCanvas canvas() {
        return view().canvas();
    }

    /** Opens a file as File > Open Trace does, without naming its type. */
    static ITmfTrace start(Path file) {
        Startup.open(file);
        Supplier<ITmfTrace> active = TmfTraceManager.getInstance()::getActiveTrace;
        until(
                "the trace opens",
                () -> active.get() != null && Path.of(active.get().getPath()).equals(file));
        return active.get();
    }

    static ITmfTrace open(Path file) {
        ITmfTrace trace = start(file);
        until("the analysis ends", () -> analysis(trace).delayStage() instanceof Stage.Ready);
        picture();
        return trace;
    }

    static CommunicationAnalysis analysis(ITmfTrace trace) {
        return (CommunicationAnalysis) trace.getAnalysisModule(CommunicationAnalysis.ID);
    }

    /** Waits for the picture of the current viewport. */
    static Picture picture() {
        ChartCanvas canvas = canvas();
        until("the picture is drawn", canvas::isCurrent);
        return canvas.picture().orElseThrow();
    }

    /** Brings a view in front of those that share its place. */
    static void reveal(String id) {
        try {
            IViewPart shown = page().showView(id, null, IWorkbenchPage.VIEW_VISIBLE);
            if (!page().isPartVisible(shown)) {
                // The active view stays in front of its stack.
                page().activate(shown);
            }
        } catch (PartInitException e) {
            throw new AssertionError(e);
        }
    }

    static void jump(Viewport viewport) {
        view().exploration().change(explorer -> explorer.jump(viewport));
    }

    /** The first value of that name in the Properties view; empty if there is none. */
    static String property(String name) {
        reveal(IPageLayout.ID_PROP_SHEET);
        until("the events are handled", () -> true);
        return visible(Tree.class)
                .filter(tree ->
                        tree.getColumnCount() > 0 && tree.getColumn(0).getText().equals("Property"))
                .flatMap(tree -> Stream.of(tree.getItems()))
                .flatMap(section -> Stream.of(section.getItems()))
                .filter(row -> row.getText().equals(name))
                .map(row -> row.getText(1))
                .findFirst()
                .orElse("");
    }

    /** "file:line text" of the selection, once a text editor is active. */
    static String selectedSource() {
        until("a source file opens", () -> page().getActiveEditor() instanceof ITextEditor);
        ITextSelection selection = (ITextSelection)
                ((ITextEditor) page().getActiveEditor()).getSelectionProvider().getSelection();
        return page().getActiveEditor().getTitle() + ":" + (selection.getStartLine() + 1) + " " + selection.getText();
    }

    /** The visible controls of a kind in the window. */
    static <T extends Control> Stream<T> visible(Class<T> kind) {
        return descendants(page().getWorkbenchWindow().getShell())
                .filter(Control::isVisible)
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    static Stream<Control> descendants(Control control) {
        return control instanceof Composite parent
                ? Stream.concat(
                        Stream.of(control), Stream.of(parent.getChildren()).flatMap(InWorkbench::descendants))
                : Stream.of(control);
    }

    static Tree patterns() {
        reveal(PatternsView.ID);
        return visible(Tree.class)
                .filter(tree ->
                        tree.getColumnCount() > 0 && tree.getColumn(0).getText().equals("Name"))
                .findFirst()
                .orElseThrow();
    }

    /** The rows of the Patterns view that are not folded away. */
    static Stream<TreeItem> rows(TreeItem... items) {
        return Stream.of(items.length == 0 ? patterns().getItems() : items)
                .flatMap(item ->
                        item.getExpanded() ? Stream.concat(Stream.of(item), rows(item.getItems())) : Stream.of(item));
    }

    static TreeItem row(String start) {
        return rows().filter(item -> item.getText().startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    static String cell(TreeItem row, String heading) {
        return row.getText(Stream.of(row.getParent().getColumns())
                .map(TreeColumn::getText)
                .toList()
                .indexOf(heading));
    }

    static void choose(TreeItem row) {
        page().activate(page().findView(PatternsView.ID));
        patterns().setSelection(row);
        patterns().notifyListeners(SWT.Selection, new Event());
        picture();
    }

    /** Presses the tool whose text starts so. */
    static void press(String viewId, String start) {
        List<IAction> tools = Stream.of(page().findView(viewId)
                        .getViewSite()
                        .getActionBars()
                        .getToolBarManager()
                        .getItems())
                .flatMap(item ->
                        item instanceof ActionContributionItem tool ? Stream.of(tool.getAction()) : Stream.empty())
                .toList();
        IAction action = tools.stream()
                .filter(each -> each.getText().startsWith(start))
                .findFirst()
                .orElseThrow();
        assertTrue(action.isEnabled(), start);
        if (action.getStyle() == IAction.AS_RADIO_BUTTON) {
            tools.stream()
                    .filter(each -> each.getStyle() == IAction.AS_RADIO_BUTTON)
                    .forEach(each -> each.setChecked(false));
        }
        action.setChecked(!action.isChecked());
        action.run();
    }

    static List<String> texts(List<Shape> shapes) {
        return shapes.stream()
                .filter(Shape.Text.class::isInstance)
                .map(shape -> ((Shape.Text) shape).text())
                .toList();
    }

    static TmfTraceContext context() {
        return TmfTraceManager.getInstance().getCurrentTraceContext();
    }

    static boolean shows(String text) {
        return Stream.concat(
                        visible(Label.class).map(Label::getText),
                        visible(CLabel.class).map(CLabel::getText))
                .anyMatch(own -> own != null && own.contains(text));
    }

    /** Runs the event loop, at least until it is idle, and until the condition holds. */
    static void until(String what, BooleanSupplier condition) {
        long end = System.nanoTime() + PATIENCE_NANOS;
        while (Display.getCurrent().readAndDispatch() || !condition.getAsBoolean()) {
            assertTrue(System.nanoTime() < end, "timed out before " + what);
            if (!Display.getCurrent().readAndDispatch()) {
                java.util.concurrent.locks.LockSupport.parkNanos(200_000);
            }
        }
    }

    static void mouse(int type, double x, double y, int button, int keys) {
        Event event = new Event();
        event.x = (int) x;
        event.y = (int) y;
        event.button = button;
        event.count = button;
        event.stateMask = keys;
        canvas().notifyListeners(type, event);
    }

    static void click(double position, double row, int button) {
        Frame frame = picture().frame();
        page().activate(view());
        mouse(SWT.MouseDown, frame.x(position), frame.y(row), button, 0);
        mouse(SWT.MouseUp, frame.x(position), frame.y(row), button, 0);
    }

    /** Drags between two pixels of a control. */
    static void drag(Control control, int button, double... corners) {
        int[] types = {SWT.MouseDown, SWT.MouseMove, SWT.MouseUp};
        for (int at = 0; at < types.length; at++) {
            Event event = new Event();
            event.x = (int) corners[Math.min(at, 1) * 2];
            event.y = (int) corners[Math.min(at, 1) * 2 + 1];
            event.button = button;
            control.notifyListeners(types[at], event);
        }
    }

    /** A key with modifiers, which goes through the workbench's bindings. */
    static void key(int code) {
        page().activate(view());
        key(canvas(), code);
    }

    static void key(Control control, int code) {
        until("the events are handled", () -> true);
        Event event = new Event();
        event.stateMask = code & SWT.MODIFIER_MASK;
        event.keyCode = code & ~SWT.MODIFIER_MASK;
        event.character = (event.keyCode & SWT.KEYCODE_BIT) == 0 ? (char) event.keyCode : 0;
        control.notifyListeners(SWT.KeyDown, event);
    }

    /** Saves the screen in the test's target folder, and returns it. */
    static ImageData screenshot(String name) {
        long settled = System.nanoTime() + 500_000_000;
        until("the screen settles", () -> System.nanoTime() > settled);
        Display display = Display.getCurrent();
        Image image = new Image(display, display.getBounds().width, display.getBounds().height);
        GC gc = new GC(display);
        gc.copyArea(image, 0, 0);
        gc.dispose();
        ImageLoader loader = new ImageLoader();
        loader.data = new ImageData[] {image.getImageData()};
        image.dispose();
        loader.save(OUT.resolve(name + ".png").toString(), SWT.IMAGE_PNG);
        return loader.data[0];
    }

    static void follow(String text, String target) {
        Event event = new Event();
        event.text = target;
        visible(Link.class)
                .filter(link -> link.getText().contains(text))
                .findFirst()
                .orElseThrow()
                .notifyListeners(SWT.Selection, event);
    }
}
