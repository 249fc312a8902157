package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.commglyph.testing.Inputs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest extends InCommand {
    private static final String EXAMPLE =
            Inputs.ROOT.resolve("examples/patterns-1280.paje.gz").toString();

    @Test
    void infoGivesTheContractsFields() {
        // Each of two iterations sends 1275, 1040, 1280, 1280 and 1280 messages, of 1 to 5 KiB.
        assertHas(
                "{format: paje, processes: 1280, locations: 1280, messages: 12310, bytes: 38328320,"
                        + " unmatchedSends: 0, unmatchedReceives: 0, damage: []}",
                run("info", EXAMPLE, "--json").json());
    }

    @Test
    void aStencilGivesItsGridAndItsParts() throws IOException {
        StringBuilder rows = new StringBuilder();
        for (int rank = 0; rank < 12; rank++) {
            int row = rank / 4 * 4;
            int[] neighbours = {row + (rank + 1) % 4, row + (rank + 3) % 4, (rank + 4) % 12, (rank + 8) % 12};
            for (int at = 0; at < neighbours.length; at++) {
                rows.append("State, rank-%d, MPI_STATE, %d, %2$d.5, 0.5, 0, MPI_Isend\n".formatted(rank, at));
                rows.append("Link, 0, MPI_LINK, %d, 9, %d, PTP, rank-%d, rank-%d\n"
                        .formatted(at, 9 - at, rank, neighbours[at]));
            }
            rows.append("State, rank-" + rank + ", MPI_STATE, 5, 9, 4, 0, MPI_Waitall\n");
        }
        JsonObject stencil = run(
                        "patterns",
                        "--json",
                        sandbox.write("halo.csv", rows.toString()).toString())
                .json()
                .getAsJsonArray("patterns")
                .get(0)
                .getAsJsonObject();
        assertHas(
                "{kind: stencil, grid: [4, 3], points: 5, periodic: true, periodicAxes: [true, true], messages: 48}",
                stencil);
        assertHas(
                "{kind: ring, stride: -1, groupSize: 4, messages: 12}",
                stencil.getAsJsonArray("parts").get(1));
    }

    @Test
    void loopsAndCollectivesAreListed() {
        assertHas(
                "{outline: [{minTimes: 2, maxTimes: 2, body: [{pattern: 0}, {pattern: 1}, {pattern:"
                        + " 2}, {pattern: 3}, {pattern: 4}]}]}",
                run("patterns", "--json", EXAMPLE).json());
        assertTrue(run("patterns", EXAMPLE).out().contains("Outline\n  2 × [\n    Offset +5  patterns.c:"));
        JsonObject lulesh = run(
                        "patterns",
                        "--json",
                        Inputs.shared("traces/recorded/lulesh-extrae-27").toString())
                .json();
        assertHas(
                "{kind: all-to-one, collective: MPI_Reduce, root: 0, grouping: continuous, groups:"
                        + " 1, groupSize: 27, messages: 0}",
                lulesh.getAsJsonArray("patterns").get(6));
    }

    @Test
    void aCharmRunIsByChareUnlessProcessorsAreAskedFor() {
        String trace = Inputs.fixture("ringshift-projections-8.tar.xz").toString();
        JsonObject chares = run("patterns", "--json", trace).json();
        JsonElement ring = chares.getAsJsonArray("patterns").asList().stream()
                .filter(each -> each.getAsJsonObject().get("kind").getAsString().equals("ring"))
                .findFirst()
                .orElseThrow();
        assertHas(
                "{stride: 1, groupSize: 64, grouping: continuous, array: Worker, occurrences: 10, messages: 640}",
                ring);
        assertEquals("Worker[21]", chares.getAsJsonArray("rows").get(21).getAsString());
        JsonObject processors =
                run("patterns", "--json", "--rows", "processors", trace).json();
        assertFalse(processors.has("rows"));
        assertEquals(chares.get("messages"), processors.get("messages"));
        assertEquals(2, run("patterns", "--rows", "chares", EXAMPLE).status());
        assertEquals(2, run("patterns", "--call-level", "-1", EXAMPLE).status());
    }

    @Test
    void aPartOfATraceIsLoadedAndTheCacheIsCleared() {
        // Within one group of 16, each iteration has 11, 13, 11, 16 and 16 messages.
        assertHas(
                "{processes: 1280, messages: 134, damage: []}",
                run("info", "--json", "--ranks", "16:31", EXAMPLE).json());
        assertHas(
                "{messages: 12310}",
                run("patterns", "--json", "--window", "0s:", EXAMPLE).json());
        for (String wrong : List.of("--ranks=9:3", "--ranks=5000:", "--window=999:", "--window=9s:")) {
            assertEquals(2, run("patterns", wrong, EXAMPLE).status(), wrong);
        }
        assertTrue(run("cache").out().contains("Files   5"));
        assertTrue(run("cache", "--clear").out().contains("Files   0"));
    }

    @Test
    void patternsGivesTheContractsFields() {
        JsonObject result = run("patterns", "--json", EXAMPLE).json();
        assertHas("{steps: 20, messages: 12310}", result);
        JsonObject ring = result.getAsJsonArray("patterns").get(3).getAsJsonObject();
        assertHas(
                "{kind: ring, grouping: grouped, stride: 3, groupSize: 16, ranks: 1280, occurrences:"
                        + " 2, messages: 2560, bytes: 10485760, missing: 0, extra: 0}",
                ring);
        assertHas(
                "{function: null, file: 'patterns.c', line: 125}",
                ring.getAsJsonArray("sources").get(0));
        assertHas(
                "{kind: offset, grouping: continuous, stride: 5, groupSize: 1280}",
                result.getAsJsonArray("patterns").get(0));
    }

    @Test
    void bigDftWaitsInAlltoallvOnlyForRanksThatComeBeforeItLeaves() throws IOException {
        String trace = Inputs.shared("traces/public/paraver/bigdft-8/EXTRAE_Paraver_trace_mpich.prv")
                .toString();
        // All collectives are on the world, so the ranks' n-th calls belong together.
        String count = """
                $1 == 2 { for (i = 7; i < NF; i += 2) if ($i == 50000002) {
                    if ($(i + 1)) { enter[$4, ++n[$4]] = $6; name[n[$4]] = $(i + 1) } else leave[$4, n[$4]] = $6 } }
                END { for (k in name) if (name[k] == ALLTOALLV) for (r in n) {
                    last = 0
                    for (o in n) if (enter[o, k] <= leave[r, k] && enter[o, k] > last) last = enter[o, k]
                    sum += last - enter[r, k] }
                  printf "%.0f", sum }
                """;
        long waited = 0;
        for (JsonElement site : run("delays", "--json", "--no-clock-correction", "--top=100", trace)
                .json()
                .getAsJsonObject("waits")
                .getAsJsonArray("byPattern")) {
            if (site.toString().contains("Alltoallv")) {
                waited += site.getAsJsonObject().get("waitNs").getAsLong();
            }
        }
        assertEquals(Long.parseLong(Inputs.tool("awk", "-F:", "-v", "ALLTOALLV=12", count, trace)), waited);
    }

    @Test
    void delaysGivesTheContractsFieldsAndNullForWhatATraceLacks() {
        String straggler = Inputs.fixture("straggler-ring-smpi-16.paje.gz").toString();
        JsonObject result = run("delays", "--json", straggler).json();
        JsonObject origin = result.getAsJsonArray("origins").get(0).getAsJsonObject();
        // Rank 5 works 20 ms longer in iteration 3, which begins at step 1 + 2 * 3.
        assertHas("{rank: 5, step: 7}", origin);
        assertEquals(20e6, origin.get("delayNs").getAsDouble(), 1e4);
        assertHas(
                "{file: 'straggler.c', line: 21}",
                origin.getAsJsonArray("sources").get(0));
        assertHas(
                "{kind: late-sender}",
                result.getAsJsonObject("waits").getAsJsonArray("byKind").get(0));
        assertHas(
                "{rank: 5}",
                result.getAsJsonObject("criticalPath").getAsJsonArray("ranks").get(0));
        // Before the delay all ranks work alike.
        assertEquals(
                1,
                run("delays", "--json", "--window", "0.1ms:2ms", straggler)
                        .json()
                        .getAsJsonObject("efficiency")
                        .get("loadBalance")
                        .getAsDouble(),
                0.01);
        assertTrue(run("delays", straggler)
                .out()
                .contains("Rank 5 starts a 20.0 ms delay in iteration 3, before straggler.c:21; it reaches 7 ranks."));

        assertHas(
                "{waits: null, criticalPath: null, efficiency: null}",
                run(
                                "delays",
                                "--json",
                                Inputs.fixture("ringshift-projections-8.tar.xz").toString())
                        .json());
        assertHas(
                "{agree: false, corrected: false}",
                run(
                                "delays",
                                "--json",
                                "--no-clock-correction",
                                Inputs.fixture("requests-eztrace-13.tar.xz").toString())
                        .json()
                        .get("clocks"));
        for (String wrong : List.of("--window=999:", "--window=9s:", "--top=0")) {
            assertEquals(2, run("delays", wrong, straggler).status(), wrong);
        }
        assertEquals(1, run("report", straggler, "-o", straggler).status());
        assertEquals(
                0,
                run("report", straggler, "-o", sandbox.path("a.html").toString())
                        .status());
    }

    @Test
    void peopleGetATableAndWarningsGoToStandardError() {
        Result result = run(
                "patterns", Inputs.fixture("patterns-anysource-smpi-16.paje.gz").toString());
        assertTrue(
                result.out()
                        .lines()
                        .anyMatch(line -> line.matches("Ring \\+3, groups of 8 +patterns.c:128 +16 +3 +48 +197 kB")),
                result.out());
        assertTrue(result.err().startsWith("commglyph: warning: receives do not name their sender"), result.err());
    }

    private Result runInHeap(String option, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                option,
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("COMMGLYPH_CACHE", sandbox.path("stores").toString());
        Process process = builder.start();
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Result(process.onExit().join().exitValue(), "", err.strip());
    }

    @Test
    void theHeapThatIsAdvisedIsEnough() throws IOException {
        StringBuilder rows = new StringBuilder();
        IntStream.range(0, 200_000)
                .forEach(rank -> rows.append("State, rank-" + rank + ", MPI_STATE, 0, 1, 1, 0, MPI_Barrier\n"));
        String trace = sandbox.write("wide.csv", rows.toString()).toString();

        Result small = runInHeap("-Xmx24m", "patterns", trace);

        assertEquals(1, small.status());
        assertTrue(small.err().matches("commglyph: out of memory .* JAVA_OPTS=-Xmx\\d+m"), small.err());
        assertEquals(
                0,
                runInHeap(small.err().replaceFirst(".*=", ""), "patterns", trace)
                        .status());
    }

    @Test
    void aHeapThatRunsOutAtAnyStageGivesOneLine() throws IOException {
        StringBuilder rows = new StringBuilder();
        IntStream.range(0, 20_000)
                .forEach(at ->
                        rows.append("State, rank-0, MPI_STATE, %d, %1$d.5, 0.5, 0, function_%1$d\n".formatted(at)));
        String trace = sandbox.write("names.csv", rows.toString()).toString();
        Set<Integer> statuses = new HashSet<>();
        for (int megabytes : new int[] {6, 9, 12, 64}) {
            Result result = runInHeap("-Xmx" + megabytes + "m", "profile", "--json", trace);
            assertTrue(result.err().matches(result.status() == 0 ? "" : "commglyph: out of memory .*"), result.err());
            statuses.add(result.status());
        }
        assertEquals(Set.of(0, 1), statuses);
    }

    @Test
    void unusableInputExitsWithOneAndOneLine() throws IOException {
        Result result = run("info", sandbox.write("junk", "junk").toString());
        assertEquals(
                List.of(1, "", 1L),
                List.of(result.status(), result.out(), result.err().lines().count()));
        assertEquals(
                1,
                run("render", EXAMPLE, "-o", sandbox.path("absent/a.png").toString())
                        .status());
        assertEquals(1, run("open", sandbox.path("absent").toString()).status());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--size 10x10",
                "--size big",
                "--ranks 5000:",
                "--ranks 3x",
                "--window 9:2",
                "--window 1:2ms",
                "--window 9s:",
                "--time wall",
                "--colour flops"
            })
    void wrongUsageExitsWithTwo(String options) {
        Path picture = sandbox.path("a.png");
        assertEquals(
                2,
                run(Stream.concat(Stream.of("render", EXAMPLE, "-o", picture.toString()), Stream.of(options.split(" ")))
                                .toArray(String[]::new))
                        .status());
        assertFalse(Files.exists(picture));
    }

    @Test
    void wrongUsageIsNotBuriedUnderTheHelp() {
        assertEquals(
                List.of("See 'commglyph profile --help'."),
                run("profile", EXAMPLE, "--bins", "1").err().lines().skip(1).toList());
    }

    @Test
    void theTimeUnitIsStatedAndCanBeOverriddenWhereTheFormatHasNone() {
        String paje = Inputs.fixture("patterns-blocking-smpi-16.paje.gz").toString();
        assertHas(
                "{producer: SimGrid, timeUnit: s, durationNs: 7324225}",
                run("info", paje, "--json").json());
        assertHas(
                "{timeUnit: ms, durationNs: 7324}",
                run("info", paje, "--json", "--time-unit", "ms").json());
        assertEquals(
                2,
                run("info", Inputs.fixture("requests-eztrace-13.tar.xz").toString(), "--time-unit", "ms")
                        .status());
    }

    @Test
    void exportTakesAWindowAndRefusesToOverwriteTheTrace() throws IOException {
        String window = sandbox.path("window.paje").toString();
        assertEquals(
                0,
                run("export", EXAMPLE, "-o", window, "--ranks", "0:15", "--window", "1ms:2ms")
                        .status());
        assertHas(
                "{processes: 16, durationNs: 1000000, damage: []}",
                run("info", window, "--json").json());
        assertEquals(1, run("export", window, "-o", window, "--format", "csv").status());
        assertEquals(
                2,
                run("export", window, "-o", sandbox.path("out.txt").toString()).status());
        assertEquals(
                2,
                run("export", window, "-o", sandbox.path("out.csv").toString(), "--window", "4:3")
                        .status());
    }

    @Test
    void renderColoursByAMetricOnADarkGround() throws IOException {
        assertEquals(
                0,
                run("render", EXAMPLE, "-o", sandbox.path("a.svg").toString(), "--colour", "size", "--dark")
                        .status());
        String svg = Files.readString(sandbox.path("a.svg"));
        assertTrue(svg.contains("message size (log): 1.02 kB") && svg.contains("fill=\"#1e1f22\""));
    }

    @Test
    void pngAndSvgAreTheSamePicture() throws IOException {
        for (String file : List.of("a.png", "a.svg")) {
            assertEquals(
                    0,
                    run("render", EXAMPLE, "-o", sandbox.path(file).toString(), "--size", "900x500", "--window", "0:9")
                            .status());
        }
        assertTrue(Files.readString(sandbox.path("a.svg")).contains(">patterns.c:125<"));
        Inputs.tool(
                "rsvg-convert",
                sandbox.path("a.svg").toString(),
                "-o",
                sandbox.path("b.png").toString());
        BufferedImage png = ImageIO.read(sandbox.path("a.png").toFile());
        BufferedImage svg = ImageIO.read(sandbox.path("b.png").toFile());
        IntUnaryOperator ours = at -> png.getRGB(at % 900, at / 900) & 0xFF;
        long dark = IntStream.range(0, 900 * 500)
                .filter(at -> ours.applyAsInt(at) < 128)
                .count();
        long different = IntStream.range(0, 900 * 500)
                .filter(at -> Math.abs(ours.applyAsInt(at) - (svg.getRGB(at % 900, at / 900) & 0xFF)) > 128)
                .count();
        assertTrue(dark > 10_000 && different < dark / 8, different + " of " + dark + " pixels differ");
    }
}
