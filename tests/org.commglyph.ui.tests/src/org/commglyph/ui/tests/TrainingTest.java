package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.summary.SummaryView;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Link;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.ui.PartInitException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TrainingTest extends InWorkbench {
    private static final Path JOBS = ROOT.resolve("tests/resources/known/training");

    @BeforeEach
    void showTheSummary() throws PartInitException {
        page().showView(SummaryView.ID);
        Settings.addPassingFolder(ROOT.resolve("tests/resources/programs"));
    }

    @Test
    void aFolderOfProfilesOpensOnItsLayoutAndLeadsToColouredPython() {
        ITmfTrace trace = open(JOBS.resolve("mesh"));
        assertTrue(trace.getTraceTypeId().endsWith("pytorchProfile"), trace.getTraceTypeId());
        until("the layout is told", () -> shows("tensor 2 × data 2 × pipeline 2"));
        assertTrue(
                picture().slots().stream().anyMatch(slot -> slot.item().name().contains("all_reduce")));
        screenshot("training");
        follow("mesh.py:73", "code");
        assertEquals("mesh.py:73 dist.all_reduce", selectedSource());
        StyledText source = (StyledText) page().getActiveEditor().getAdapter(Control.class);
        until(
                "Python's keywords have a colour",
                () -> Stream.of(source.getStyleRanges())
                        .anyMatch(range -> range.foreground != null
                                && source.getTextRange(range.start, range.length)
                                        .equals("def")));
        screenshot("python");
    }

    @Test
    void aFolderOfDumpsOpensOnWhoWaitsForWhom() {
        ITmfTrace trace = open(JOBS.resolve("hang-absent/fr"));
        assertTrue(trace.getTraceTypeId().endsWith("flightRecorder"), trace.getTraceTypeId());
        until(
                "the hang is told",
                () -> visible(Link.class).anyMatch(link -> link.getText().contains("for rank 2")));
        screenshot("hang");
        follow("hang.py:24", "code");
        assertEquals("hang.py:24", selectedSource().split(" ")[0]);
    }
}
