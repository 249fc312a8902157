package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpeningTest extends InSandbox {
    private static final String PAJE = PajeTest.HEADER + PajeTest.BODY;

    private Path zip(String name, String entry, String content) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(sandbox.path(name)))) {
            zip.putNextEntry(new ZipEntry("fine.paje"));
            zip.write(PAJE.getBytes(StandardCharsets.UTF_8));
            zip.putNextEntry(new ZipEntry(entry));
            zip.write(content.getBytes(StandardCharsets.UTF_8));
        }
        return sandbox.path(name);
    }

    private String refusal(Path path) {
        return assertThrows(TraceException.class, () -> sandbox.open(path))
                .getMessage()
                .replace(sandbox.path("") + File.separator, "");
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @Test
    void anyFileOfATraceOrItsFolderStandsForIt() throws IOException {
        Path folder = sandbox.unpack(Inputs.fixture("patterns-subcomm-scorep-16.tar.xz"));
        Path anchor = folder.resolve("patterns-subcomm-scorep-16/traces.otf2");
        for (Path given :
                List.of(folder, anchor, anchor.resolveSibling("traces.def"), anchor.resolveSibling("traces/7.evt"))) {
            assertEquals(anchor, TraceSource.at(given).file());
        }
    }

    @Test
    void whatCannotBeUsedGetsOneLine() throws IOException {
        assertEquals("absent: no such file", refusal(sandbox.path("absent")));
        assertEquals("empty: the file is empty", refusal(sandbox.write("empty", "")));
        assertTrue(
                refusal(sandbox.write("notes.paje", "hello")).startsWith("notes.paje: not a trace in a known format"));
        assertEquals(
                "two.zip: holds 2 traces; name one of them, such as fine.paje, other.paje",
                refusal(zip("two.zip", "other.paje", PAJE)));
    }

    @Test
    void theRanksFilesOfAKilledRunAreRefusedWithWhatTheyLack() throws IOException {
        Path run = Files.createDirectories(sandbox.path("killed/traces")).getParent();
        for (int rank = 0; rank < 40; rank++) {
            sandbox.write("killed/traces/" + rank + ".evt", "events");
        }
        assertTrue(refusal(run).endsWith("; traces/0.evt lacks a readable .otf2 file, as after a killed run"));
        Path other = sandbox.write("killed/traces/trace.paje", PAJE);
        assertEquals(other, TraceSource.at(run).file());
    }

    @ParameterizedTest
    @CsvSource({"run.%d.log.gz, .sts", "run.%d.events.z, .otf"})
    void soAreThoseOfOtherFormats(String name, String entry) throws IOException {
        Path run = Files.createDirectories(sandbox.path("killed"));
        for (int rank = 0; rank < 40; rank++) {
            sandbox.write("killed/" + name.formatted(rank), "events");
        }
        assertTrue(refusal(run)
                .endsWith(name.formatted(0) + " lacks a readable " + entry + " file, as after a killed run"));
    }

    @Test
    void anArchiveIsNeverUnpackedOutsideOurFolderAndLeavesNothing() throws IOException {
        Path archive = zip("escape.zip", "../../escaped", "text");
        assertEquals("escape.zip: the entry ../../escaped points outside the archive", refusal(archive));
        assertEquals(List.of(archive), list(sandbox.path("")));
    }

    @Test
    void compressedDataThatIsCutGivesWhatItHas() throws IOException {
        byte[] whole = Files.readAllBytes(Inputs.fixture("patterns-blocking-smpi-16.paje.gz"));
        Trace trace = sandbox.open(sandbox.write("cut.gz", Arrays.copyOf(whole, whole.length / 2)));
        assertEquals(1, trace.summary().count(Damage.Kind.CUT_SHORT));
        assertEquals(
                "Offset +1",
                sandbox.analyse(trace).patterns().all().get(0).formula().label());
    }

    @Test
    void theStoreIsReusedUntilItOrItsInputChanges() throws IOException {
        Path file = sandbox.write("input/trace", PAJE);
        AtomicInteger reads = new AtomicInteger();
        Progress counting = (task, done) -> reads.addAndGet(task.equals("Reading") ? 1 : 0);
        Callable<Boolean> rebuilds = () -> {
            sandbox.stores().open(TraceSource.at(file), counting).close();
            return reads.getAndSet(0) > 0;
        };
        assertTrue(assertDoesNotThrow(rebuilds::call));
        assertFalse(assertDoesNotThrow(rebuilds::call));
        Files.writeString(file, "# more\n", StandardOpenOption.APPEND);
        assertTrue(assertDoesNotThrow(rebuilds::call));
        Path store = list(sandbox.path("stores")).get(0);
        Files.write(store, Arrays.copyOf(Files.readAllBytes(store), 100));
        assertTrue(assertDoesNotThrow(rebuilds::call));
        assertEquals(List.of(file), list(sandbox.path("input")));
    }

    @Test
    void cancellingLeavesNoStore() throws IOException {
        TraceSource source = TraceSource.at(Inputs.fixture("requests-eztrace-13.tar.xz"));
        for (String stage : List.of("Unpacking", "Reading", "Writing the store")) {
            assertThrows(
                    CancellationException.class,
                    () -> sandbox.stores().open(source, (task, done) -> {
                        if (task.equals(stage)) {
                            throw new CancellationException();
                        }
                    }));
            assertEquals(List.of(), list(sandbox.path("stores")));
        }
    }
}
