package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Otf1Test extends InSandbox {
    @Test
    void shortAndLongKeywordsThreadsAndAnUnfinishedZlibStream() throws IOException {
        Trace trace = sandbox.open(
                sandbox.unpack(Inputs.fixture("handwritten-otf1.tar.xz")).resolve("hand.10.events.z"));
        assertEquals(
                List.of(
                        "0 main 16-80",
                        "0 .MPI_Send 32-48",
                        "0 .MPI_Bcast 48-64",
                        "0 work 40-72",
                        "1 MPI_Recv 24-56",
                        "1 MPI_Bcast 56-64"),
                Describe.calls(trace));
        assertEquals(List.of("0@32>1@56"), Describe.messages(trace));
        assertEquals(376_320, trace.summary().bytes());
        assertEquals(
                "main · demo.c:42",
                trace.definitions()
                        .siteOf(trace.actions().path(trace.messages().send(0)))
                        .toString());
        assertEquals(List.of("energy@64=2.5"), Describe.samples(trace));
        assertEquals(List.of(2, 3), List.of(trace.ranks(), trace.locations().threads()));
        assertEquals(Map.of(), Describe.damage(trace));
        assertEquals(3, sandbox.analyse(trace).steps().count());
    }

    @ParameterizedTest
    @CsvSource({"0, 16=2.0 32=3.0", "8, 16=2.0 32=5.0", "c, 16=0.0 32=2.0", "9, 16=3.0", "d, 16=2.0 32=3.0"})
    void aCountersPropertiesSayWhatItsValuesAreOf(String properties, String readings) throws IOException {
        Path folder = sandbox.unpack(Inputs.fixture("handwritten-otf1.tar.xz"));
        Path definitions = folder.resolve("hand.0.def");
        Files.writeString(definitions, Files.readString(definitions).replace("P121", "P" + properties));
        Files.writeString(folder.resolve("hand.1.events"), "10\n*1\nCNT1V2\n20\n*1\nCNT1V3\n");
        assertEquals(
                readings,
                String.join(" ", Describe.samples(sandbox.open(folder))).replace("energy@", ""));
    }

    @Test
    void windowsLineEndingsChangeNothingAndCapitalDigitsAreCounted() throws IOException {
        Path folder = sandbox.unpack(Inputs.fixture("handwritten-otf1.tar.xz"));
        List<String> calls = Describe.calls(sandbox.open(folder));
        for (String name : List.of("hand.otf", "hand.0.def", "hand.1.events")) {
            Files.writeString(
                    folder.resolve(name),
                    "\uFEFF" + Files.readString(folder.resolve(name)).replace("\n", "\r\n\r\n"));
        }
        assertEquals(calls, Describe.calls(sandbox.open(folder)));
        Files.writeString(folder.resolve("hand.1.events"), "1F\n*1\nE0\n");
        assertEquals(2, sandbox.open(folder).summary().count(Damage.Kind.UNREADABLE_RECORD));
    }

    @Test
    void aMissingStreamIsCountedAndMissingDefinitionsAreRefused() throws IOException {
        Path folder = sandbox.unpack(Inputs.fixture("handwritten-otf1.tar.xz"));
        Files.delete(folder.resolve("hand.10.events.z"));
        assertEquals(Map.of("missing-file", 1L, "unmatched-send", 1L), Describe.damage(sandbox.open(folder)));
        Files.writeString(folder.resolve("hand.1.events"), "10\n*1\n");
        assertEquals(Map.of("missing-file", 1L, "cut-short", 1L), Describe.damage(sandbox.open(folder)));
        Files.delete(folder.resolve("hand.0.def"));
        assertTrue(assertThrows(TraceException.class, () -> sandbox.open(folder))
                .getMessage()
                .contains("no hand.0.def lies beside it"));
    }
}
