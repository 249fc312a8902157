package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.commglyph.formats.Inbox;
import org.commglyph.formats.TraceSource;
import org.commglyph.tmf.Stage;
import org.commglyph.ui.Perspective;
import org.commglyph.ui.open.TraceOpener;
import org.commglyph.ui.settings.Settings;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.eclipse.tracecompass.tmf.core.project.model.TmfTraceType;
import org.eclipse.tracecompass.tmf.core.project.model.TraceTypeHelper;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.dialog.TmfFileDialogFactory;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceTypeUIUtils;
import org.junit.jupiter.api.Test;

class OpeningTest extends InWorkbench {
    private static ITmfTrace active() {
        return TmfTraceManager.getInstance().getActiveTrace();
    }

    private static void chooseInFileMenu(Path file) {
        TmfFileDialogFactory.setOverrideFiles(file.toString());
        Widgets.choose(() -> Menus.show("File"), "Open Trace");
    }

    private static ITmfTrace openByMenu(Path file) {
        ITmfTrace before = active();
        chooseInFileMenu(file);
        until(
                "the trace is read",
                () -> active() != before && analysis(active()).delayStage() instanceof Stage.Ready);
        return active();
    }

    @Test
    void anyFileOpensItsTraceWhichIsNamedByItsFolder() throws IOException {
        String name = "patterns-nonblocking-extrae-16";
        Path first = Unpacked.of(name).resolve(name);
        Path second = Unpacked.of(name).resolve(name);
        ITmfTrace trace = openByMenu(first.resolve("trace.pcf"));
        assertEquals(List.of(name, first.resolve("trace.prv").toString()), List.of(trace.getName(), trace.getPath()));
        assertEquals(
                second.getParent().getFileName() + "-" + name,
                openByMenu(second.resolve("trace.prv")).getName());
        screenshot("names");
        assertSame(trace, openByMenu(first.resolve("trace.row")));

        Path scorep = Unpacked.of("patterns-subcomm-scorep-16").resolve("patterns-subcomm-scorep-16");
        assertEquals(
                "patterns-subcomm-scorep-16",
                openByMenu(scorep.resolve("traces/3.evt")).getName());
    }

    @Test
    void aTraceOfAnEarlierWorkspaceKeepsItsNameAndBookmarks() throws Exception {
        Path folder = Unpacked.of("requests-eztrace-13");
        IFile link = TraceOpener.usualFolder().getResource().getFile("0.evt(2)");
        link.createLink(folder.resolve("eztrace_log/0.evt").toUri(), IResource.NONE, null);
        TmfTraceTypeUIUtils.setTraceType(link, TmfTraceType.getTraceType("org.commglyph.tmf.otf2"));
        link.createMarker(IMarker.BOOKMARK);
        ITmfTrace trace = openByMenu(folder.resolve("eztrace_log.otf2"));
        assertEquals("0.evt(2)", trace.getName());
        assertEquals(1, trace.getResource().findMarkers(IMarker.BOOKMARK, false, 0).length);
    }

    @Test
    void aFileThatIsNoTraceIsRefusedWithItsNameAndTheCause() throws IOException {
        ITmfTrace shown = open(EXAMPLE);
        int traces = TraceOpener.usualFolder().getTraces().size();
        Map<Path, String> causes = Map.of(
                Files.writeString(OUT.resolve("notes.txt"), "Buy milk.\n"), "not a trace in a known format",
                Files.writeString(OUT.resolve("empty.prv"), ""), "the file is empty",
                OUT.resolve("absent.otf2"), "no such file");
        causes.forEach((file, cause) -> Widgets.answer("Open Trace", () -> chooseInFileMenu(file), dialog -> {
            assertTrue(Widgets.labels(dialog).contains(file + ": " + cause), Widgets.labels(dialog));
            if (cause.startsWith("not")) {
                screenshot("refused");
            }
        }));
        assertSame(shown, active());
        assertEquals(1, page().getEditorReferences().length);
        assertEquals(traces, TraceOpener.usualFolder().getTraces().size());
    }

    @Test
    void theCommandHandsOverATraceAndItsSource() throws IOException {
        Path source = Files.createTempDirectory(OUT, "source");
        assertTrue(new Inbox(Platform.getLocation().toPath())
                .send(List.of(Inbox.OPEN + EXAMPLE, Inbox.SOURCE + source), Duration.ofSeconds(30)));
        until("the trace opens", () -> active() != null && active().getPath().equals(EXAMPLE.toString()));
        assertTrue(Settings.passingFolders().contains(source));
        picture();
    }

    @Test
    void everyTraceTypeOfOursOpensInOurPerspective() {
        Map<String, String> perspectives = Stream.of(Platform.getExtensionRegistry()
                        .getConfigurationElementsFor("org.eclipse.linuxtools.tmf.ui.tracetypeui"))
                .flatMap(type -> Stream.of(type.getChildren("perspective")))
                .collect(Collectors.toMap(
                        each -> ((IConfigurationElement) each.getParent()).getAttribute("tracetype"),
                        each -> each.getAttribute("id")));
        List<String> ours = StreamSupport.stream(
                        TmfTraceType.getTraceTypeHelpers().spliterator(), false)
                .filter(type -> !type.isExperimentType())
                .map(TraceTypeHelper::getTraceTypeId)
                .filter(id -> id.startsWith("org.commglyph."))
                .toList();
        assertTrue(ours.size() > TraceSource.FORMATS.size());
        ours.forEach(id -> assertEquals(Perspective.ID, perspectives.get(id), id));
    }
}
