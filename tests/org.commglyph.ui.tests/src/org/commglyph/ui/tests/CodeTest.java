package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.source.Mapping;
import org.commglyph.display.draw.Span;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.source.PatternMark;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.IAnnotationModel;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.dialogs.PreferencesUtil;
import org.eclipse.ui.editors.text.EditorsUI;
import org.eclipse.ui.part.FileEditorInput;
import org.eclipse.ui.texteditor.ITextEditor;
import org.junit.jupiter.api.Test;

class CodeTest extends InWorkbench {
    private static ITextEditor editor() {
        return (ITextEditor) page().getActiveEditor();
    }

    /** The text of each annotation of a type, by the lines that it spans. */
    private static Map<String, String> annotations(ITextEditor editor, String type) {
        IAnnotationModel model = editor.getDocumentProvider().getAnnotationModel(editor.getEditorInput());
        String text = editor.getDocumentProvider()
                .getDocument(editor.getEditorInput())
                .get();
        Map<String, String> found = new TreeMap<>();
        model.getAnnotationIterator().forEachRemaining(each -> {
            if (each.getType().equals(type)) {
                Position place = model.getPosition(each);
                found.put(
                        text.substring(0, place.offset + 1).lines().count() + "-"
                                + text.substring(0, place.offset + place.length)
                                        .lines()
                                        .count(),
                        String.valueOf(each.getText()));
            }
        });
        return found;
    }

    private static void awaitSource(String expected) {
        until(expected + " is selected", () -> selectedSource().equals(expected));
    }

    /** A trace whose two patterns are sent from these files on a cluster, each at line 2. */
    private static Path recorded(String name, String... files) throws IOException {
        StringBuilder paje = new StringBuilder("""
                #This file was generated using SimGrid-3.32
                %EventDef PajeCreateContainer 1
                % Time date
                % Name string
                %EndEventDef
                %EventDef PajeSetState 2
                % Time date
                % Type string
                % Container string
                % Value string
                % Fname string
                % Lnumber int
                %EndEventDef
                1 0 rank-0
                """);
        IntStream.range(0, files.length)
                .forEach(at -> paje.append("2 %d 0 rank-0 MPI_Barrier %s 2\n".formatted(at, files[at])));
        Path folder = Files.createDirectories(OUT.resolve("runs/of/" + name));
        return Files.writeString(folder.resolve(name + ".paje"), paje.append("2 9 0 rank-0 done\n"));
    }

    private static Path source(String path) throws IOException {
        Files.createDirectories(OUT.resolve(path).getParent());
        return Files.writeString(OUT.resolve(path), "! " + path + "\n  call MPI_Barrier(world)\n");
    }

    private static void openStep(int step) {
        click(step + 0.5, 0.5, 1);
        key(SWT.F3);
    }

    @Test
    void aGlyphOpensItsReceiveAndTheLinesAreMarkedUntilTheTraceCloses() {
        IEditorPart trace = page().findEditor(
                        new FileEditorInput(TmfTraceManager.getInstance().getTraceEditorFile(open(EXAMPLE))));
        Widgets.choose(() -> click(7, 600, 3), "Open Receiving Call", "patterns.c:124");
        awaitSource("patterns.c:124 MPI_Irecv");
        ITextEditor editor = editor();
        until(
                "the lines are marked",
                () -> annotations(editor, PatternMark.TYPE).size() == 5 * 3);
        until(
                "the waiting is known, and is on the lines that wait",
                () -> annotations(editor, PatternMark.TYPE).values().stream()
                                .anyMatch(text -> text.matches("(?s)completes .*% of waiting"))
                        && annotations(editor, PatternMark.TYPE)
                                .getOrDefault("125-125", "")
                                .matches("Ring \\+3, groups of 16, 2 times, 10.5 MB"));
        assertTrue(annotations(editor, PatternMark.TYPE)
                .get("126-126")
                .startsWith("completes Ring +3, groups of 16, 2 times"));

        StyledText text = (StyledText) editor.getAdapter(Control.class);
        assertEquals(
                SWT.BOLD,
                text.getStyleRangeAtOffset(text.getText().indexOf("else if (style == ANYSOURCE", text.getCaretOffset()))
                        .fontStyle);
        editor.selectAndReveal(
                editor.getDocumentProvider()
                        .getDocument(editor.getEditorInput())
                        .get()
                        .indexOf("MPI_Isend(out, 3072"),
                0);
        key(text, SWT.ALT | SWT.SHIFT | 'g');
        assertEquals(
                List.of(new Span(4, 16), "all 2"),
                List.of(picture().frame().viewport().time(), property("Occurrences")));
        screenshot("markers");

        text.replaceTextRange(0, 0, "// two\n// lines\n");
        open(fixture("requests-eztrace-13.tar.xz"));
        until(
                "the marks follow the trace",
                () -> annotations(editor, PatternMark.TYPE).isEmpty());
        page().closeEditor(page().getActiveEditor(), false);
        page().activate(trace);
        until("the marks are back", () -> annotations(editor, PatternMark.TYPE).size() == 5 * 3);
        assertTrue(annotations(editor, PatternMark.TYPE).get("127-127").startsWith("Ring +3"));
        page().closeEditor(trace, false);
        until("the marks go", () -> annotations(editor, PatternMark.TYPE).isEmpty());
    }

    @Test
    void aFunctionIsHighlightedWholeAndItsCallerOpens() {
        Settings.setFolders(List.of(ROOT.resolve("examples").toString()));
        open(fixture("patterns-subcomm-scorep-16.tar.xz"));
        choose(row("Ring +3, groups of 8"));
        key(SWT.F3);
        awaitSource("patterns.c:115 grouped_ring");
        assertEquals(
                Set.of("115-138"),
                annotations(editor(), "org.commglyph.ui.region").keySet());

        Widgets.choose("Open Caller", "main");
        until("the caller is selected", () -> selectedSource().endsWith(" main"));
    }

    @Test
    void anAmbiguousFileIsAskedForOnceAndThePreferencePageForgetsIt() throws IOException {
        Stream<Path> old = Stream.of(source("code/old/a.f90"), source("code/old/b.f90"), source("code/new/b.f90"));
        Path chosen = source("code/new/a.f90");
        Settings.setFolders(List.of(
                old.findFirst().orElseThrow().resolve("../..").normalize().toString()));
        open(recorded("ambiguous", "/cluster/app/a.f90", "/cluster/app/b.f90"));

        Widgets.answer("Open Source", () -> openStep(0), dialog -> {
            Widgets.type(dialog, "Path", chosen.toString());
            screenshot("locate-dialog");
        });
        awaitSource("a.f90:2 MPI_Barrier");
        openStep(1);
        awaitSource("b.f90:2 MPI_Barrier");
        assertTrue(editor().getTitleToolTip().endsWith("code/new/b.f90"));
        assertEquals(List.of(new Mapping("", "/cluster/app", chosen.getParent().toString())), Settings.mappings());

        Widgets.answer(
                "Preferences",
                () -> PreferencesUtil.createPreferenceDialogOn(
                                canvas().getShell(), "org.commglyph.ui.source", null, null)
                        .open(),
                dialog -> {
                    screenshot("preferences");
                    Widgets.button(dialog, "Restore Defaults").notifyListeners(SWT.Selection, new Event());
                });
        assertEquals(List.of(), Settings.mappings());
    }

    @Test
    void aMissingFileTakesAFolderAndWhatIsNoSourceOpensAsPlainText() throws IOException {
        Path page = source("elsewhere/run.html");
        open(recorded("missing", "/cluster/run.html"));
        Widgets.answer(
                "Open Source",
                () -> openStep(0),
                dialog -> Widgets.type(dialog, "Path", page.getParent().toString()));

        awaitSource("run.html:2 MPI_Barrier");
        assertEquals(EditorsUI.DEFAULT_TEXT_EDITOR_ID, editor().getSite().getId());
        assertEquals(List.of(page.getParent().toString()), Settings.folders());
    }

    @Test
    void aTraceWithNoSitesSaysWhatItsTracerCanDo() {
        open(fixture("requests-eztrace-13.tar.xz"));
        key(SWT.ARROW_RIGHT);
        Widgets.answer(
                "Open Source",
                () -> key(SWT.F3),
                dialog -> assertTrue(Widgets.labels(dialog).contains("EZTrace records no source lines")));
    }

    @Test
    void thePreferencesOfTheFirstReleaseAreRead() {
        Settings.node().put("sourceFolders", "%2Fhome%2Fmy+code\n100%\n%2Fopt");
        Settings.node().put("pathMappings", " %2Fscratch%2Fapp %2Fhome%2Fapp\n%2Ft.paje a.c %2Fhome%2Fa.c");
        Settings.node().put("colours", "Ring+%2B5 44bb99\nmain red");

        assertEquals(List.of("/home/my code", "/opt"), Settings.folders());
        assertEquals(
                List.of(new Mapping("", "/scratch/app", "/home/app"), new Mapping("/t.paje", "a.c", "/home/a.c")),
                Settings.mappings());
        assertEquals(Map.of("Ring +5", 0xFF44BB99), Settings.colours());
    }
}
