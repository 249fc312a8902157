package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.formats.io.Input;
import org.commglyph.tmf.CallStacks;
import org.commglyph.tmf.Stage;
import org.commglyph.ui.findings.FindingsView;
import org.commglyph.ui.patterns.PatternsView;
import org.commglyph.ui.timeline.CommunicationView;
import org.eclipse.swt.widgets.Table;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.ui.PartInitException;
import org.junit.jupiter.api.Test;

/** A trace that grows, and a digest. */
class LiveTest extends InWorkbench {
    private static long messages() {
        return view().exploration()
                .ask(explorer -> explorer.chart().run().patterns().messages())
                .orElse(-1L);
    }

    @Test
    void followKeepsUpAndEndsAsAPlainOpen() throws IOException {
        byte[] bytes;
        try (Input input = new Input(EXAMPLE)) {
            bytes = input.stream().readAllBytes();
        }
        Path growing = Files.write(OUT.resolve("growing.paje"), Arrays.copyOf(bytes, bytes.length / 2));
        ITmfTrace trace = open(growing);
        assertTrue(shows("⚠"));
        press(CommunicationView.ID, "Follow");
        until("it follows", () -> view().getContentDescription().startsWith("Following, up to") && messages() > 0);
        until("no damage is shown", () -> !shows("⚠"));
        Files.write(growing, new byte[0]);
        until("it says so", () -> view().getContentDescription().contains("has shrunk"));
        Files.write(growing, Arrays.copyOf(bytes, bytes.length / 2));
        until("it follows again", () -> view().getContentDescription().matches("Following, up to.*has shrunk.*"));
        long early = messages();
        Files.write(
                growing, Arrays.copyOfRange(bytes, bytes.length / 2, bytes.length * 4 / 5), StandardOpenOption.APPEND);
        until(
                "it has kept up",
                () -> messages() > early && context().getWindowRange().equals(trace.getTimeRange()));
        assertEquals(
                view().exploration().ask(explorer -> explorer.chart().whole(TimeAxis.LOGICAL)),
                Optional.of(picture().frame().viewport()));
        screenshot("follow");
        Files.write(growing, Arrays.copyOfRange(bytes, bytes.length * 4 / 5, bytes.length), StandardOpenOption.APPEND);
        until(
                "the run ends",
                () -> analysis(trace).delayStage() instanceof Stage.Ready
                        && view().getContentDescription().isEmpty());
        List<Long> followed = List.of(messages(), trace.getNbEvents());
        assertFalse(analysis(trace).follows());
        ITmfTrace plain = open(EXAMPLE);
        assertEquals(List.of(messages(), plain.getNbEvents()), followed);
    }

    @Test
    void aDigestShowsItsPatternsFindingsAndRanksAndSaysWhatItLeavesOut() throws PartInitException {
        ITmfTrace digest = open(ROOT.resolve("tests/resources/digests/straggler-1.digest"));
        assertNull(digest.getAnalysisModule(CallStacks.ID));
        assertTrue(view().getContentDescription().endsWith("only of ranks 1, 5, 6."));
        assertEquals("160", cell(row("Ring +1"), "Messages"));
        click(0.5, 5.5, 1);
        assertEquals("5", property("Rank"));
        page().showView(FindingsView.ID);
        until(
                "the findings show",
                () -> visible(Table.class)
                        .flatMap(table -> Stream.of(table.getItems()))
                        .anyMatch(item -> item.getText(1).startsWith("Rank 5 starts")));
        screenshot("digest");
        page().showView(PatternsView.ID);
    }
}
