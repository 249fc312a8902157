package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.formats.export.Excerpt;
import org.commglyph.formats.export.ExportFormat;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Mpi;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest extends InSandbox {
    private static final String HOSTILE = "=cmd|' /C \"calc\"', <b>\n#";

    private Path export(Excerpt excerpt, ExportFormat format) throws IOException {
        Path file = sandbox.path("export." + format.extension());
        format.write(excerpt, TraceSource.at(Inputs.fixture("requests-smpi-13.paje.gz")), file, Progress.NONE);
        return file;
    }

    private Excerpt hostile() throws IOException {
        return Excerpt.whole(sandbox.build(new Mpi(2)
                .call(0, HOSTILE, 1)
                .send(0, 1, 7, 2)
                .call(1, "MPI_Init", 3)
                .receive(1, 0, 7, 4)));
    }

    private static List<String> sorted(List<String> lines) {
        return lines.stream().sorted().toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "patterns-subcomm-scorep-16.tar.xz",
                "patterns-nonblocking-extrae-16.tar.xz",
                "ringshift-projections-8.tar.xz",
                "handwritten-otf1.tar.xz"
            })
    void pjDumpAcceptsOurPajeAndPrintsWhatOurCsvHolds(String fixture) throws IOException {
        Trace trace = sandbox.open(Inputs.fixture(fixture));
        Path paje = export(Excerpt.whole(trace), ExportFormat.PAJE);
        Path csv = export(Excerpt.whole(trace), ExportFormat.CSV);
        for (Path file : List.of(paje, csv)) {
            Trace again = sandbox.open(file);
            assertEquals(sorted(Describe.calls(trace)), sorted(Describe.calls(again)));
            assertEquals(sorted(Describe.messages(trace)), sorted(Describe.messages(again)));
            assertEquals(
                    List.of(trace.summary().bytes(), trace.samples().count()),
                    List.of(again.summary().bytes(), again.samples().count()));
        }
        Function<Stream<String>, List<String>> intervals = rows -> rows.filter(row -> row.matches("(State|Link),.*"))
                .map(row -> row.replace(", ", ",")
                        .replaceAll("(,\\d+)\\.0+,(?=\\D)", "$1,")
                        .replaceAll(",+$", ""))
                .sorted()
                .toList();
        assertIterableEquals(
                intervals.apply(
                        Inputs.tool("pj_dump", "-l", "9", paje.toString()).lines()),
                intervals.apply(Files.readAllLines(csv).stream()));
    }

    @Test
    void ourPajeKeepsThePatternsAndTheirLines() throws IOException {
        Run run = sandbox.analyse(sandbox.open(Inputs.fixture("patterns-blocking-smpi-16.paje.gz")));
        assertEquals(
                run.patterns().all(),
                sandbox.analyse(sandbox.open(export(Excerpt.whole(run.trace()), ExportFormat.PAJE)))
                        .patterns()
                        .all());
    }

    @Test
    void aWindowCutsCallsAndKeepsWholeMessages() throws IOException {
        Trace trace = sandbox.build(new Mpi(3)
                .send(0, 1, 0, 1)
                .send(0, 1, 0, 1)
                .send(0, 2, 0, 1)
                .receive(1, 0, 0, 2)
                .receive(1, 0, 0, 2)
                .receive(2, 0, 0, 2));
        Trace window = sandbox.open(export(
                        new Excerpt(
                                trace.asRecorded(),
                                new Window(30, 220),
                                Optional.empty(),
                                Excerpt.Kept.of(Numbers.parse("0:1"))),
                        ExportFormat.PAJE))
                .asRecorded();
        assertEquals(
                List.of(
                        "0 MPI_Send 30-60",
                        "0 MPI_Send 100-160",
                        "0 MPI_Send 200-220",
                        "1 MPI_Recv 30-60",
                        "1 MPI_Recv 100-160"),
                Describe.calls(window));
        assertEquals(List.of("0@110>1@150"), Describe.messages(window));
    }

    @Test
    void namesStayTextInCsvAndPaje() throws IOException {
        Path csv = export(hostile(), ExportFormat.CSV);
        assertTrue(Files.readString(csv).contains(",0,\"'=cmd|' /C \"\"calc\"\"', <b>?#\",,\n"), Files.readString(csv));
        assertEquals(HOSTILE.replace('\n', '?'), sandbox.open(csv).function(0).name());
        assertTrue(Inputs.tool("pj_dump", export(hostile(), ExportFormat.PAJE).toString())
                .contains(", =cmd|' /C 'calc'', <b>?#\n"));
    }

    @Test
    void chromeJsonHasSlicesAndAFlowForEachMessage() throws IOException {
        JsonArray events = JsonParser.parseString(Files.readString(export(hostile(), ExportFormat.CHROME)))
                .getAsJsonObject()
                .getAsJsonArray("traceEvents");
        List<String> brief = events.asList().stream()
                .map(JsonElement::getAsJsonObject)
                .filter(event -> !event.get("ph").getAsString().equals("M"))
                .map(event -> Stream.of("ph", "pid", "ts", "name")
                        .map(field -> event.get(field).getAsString())
                        .collect(Collectors.joining(" ")))
                .toList();
        assertEquals(
                List.of(
                        "X 1 0.000 " + HOSTILE,
                        "X 1 0.100 MPI_Send",
                        "X 2 0.000 MPI_Init",
                        "X 2 0.100 MPI_Recv",
                        "s 1 0.110 message",
                        "f 2 0.150 message"),
                brief);
    }

    @Test
    void aLinkIsWrittenThroughAndAPipeIsRefused() throws IOException {
        Path real = sandbox.write("real", "old");
        Path link = Files.createSymbolicLink(sandbox.path("export.csv"), real);
        export(hostile(), ExportFormat.CSV);
        assertTrue(Files.isSymbolicLink(link) && Files.readString(real).startsWith("Container,"));
        Inputs.tool("mkfifo", sandbox.path("export.paje").toString());
        assertThrows(TraceException.class, () -> export(hostile(), ExportFormat.PAJE));
        assertFalse(Files.isRegularFile(sandbox.path("export.paje")));
    }

    @Test
    void aFailedExportLeavesTheOldFile() throws IOException {
        Path file = sandbox.write("out/export.csv", "old");
        TraceSource source = TraceSource.at(Inputs.fixture("requests-smpi-13.paje.gz"));
        assertThrows(
                CancellationException.class,
                () -> ExportFormat.CSV.write(hostile(), source, file, (task, done) -> {
                    throw new CancellationException();
                }));
        assertEquals("old", Files.readString(file));
        assertArrayEquals(new String[] {"export.csv"}, file.getParent().toFile().list());
    }

    @Test
    void callsThatAreLeftOutLeaveTheOthersNestedAsTheyWere() throws IOException {
        Mpi program = new Mpi(3);
        program.within(
                "outer",
                1,
                () -> program.all("first", 2)
                        .within("hidden", 3, () -> program.all("second", 4).phase(1, 3, true, 5)));
        Trace trace = sandbox.build(program);
        Definitions names = trace.definitions();
        Excerpt.Kept kept = new Excerpt.Kept(
                rank -> rank != 2,
                path -> !names.function(names.functionOf(path)).name().equals("hidden"),
                any -> true);
        Trace read = sandbox.open(
                export(new Excerpt(trace, trace.summary().window(), Optional.empty(), kept), ExportFormat.PAJE));

        assertEquals(List.of(2, 1), List.of(read.ranks(), read.messages().count()));
        assertEquals(
                List.of("outer"),
                IntStream.range(0, read.calls().count())
                        .filter(call -> read.function(call).name().matches("first|second|MPI_.*"))
                        .mapToObj(
                                call -> read.function(read.calls().parent(call)).name())
                        .distinct()
                        .toList());
    }
}
