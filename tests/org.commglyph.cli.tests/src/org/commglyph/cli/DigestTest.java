package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.commglyph.analysis.Run;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Probe;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.Palette;
import org.commglyph.display.draw.Shape;
import org.commglyph.formats.digest.Digest;
import org.commglyph.report.plot.Statistic;
import org.commglyph.testing.Describe;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DigestTest extends InCommand {
    private static final Path KEPT = Inputs.ROOT.resolve("tests/resources/digests");

    private String digestOf(Path trace, String... options) {
        String digest = sandbox.path("run.digest").toString();
        Result result = run(Stream.concat(Stream.of("index", trace.toString(), "--digest", digest), Stream.of(options))
                .toArray(String[]::new));
        assertEquals(0, result.status(), result.err());
        return digest;
    }

    private JsonObject answer(Object input, String question) {
        JsonObject json = run(Stream.concat(Stream.of(question.split(" ")), Stream.of("--json", input.toString()))
                        .toArray(String[]::new))
                .json();
        json.remove("ranksInFull");
        return json;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "patterns-subcomm-scorep-16.tar.xz",
                "patterns-sendrecv-smpi-16.paje.gz",
                "straggler-ring-smpi-16.paje.gz",
                "requests-eztrace-13.tar.xz",
                "handwritten-otf1.tar.xz",
                "ringshift-projections-8.tar.xz",
                "ringshift-summary-8.tar.xz"
            })
    void itAnswersAsItsTraceDoes(String fixture) {
        Path trace = Inputs.fixture(fixture);
        String digest = digestOf(trace, "--detail=3");
        String rows = fixture.contains("projections") ? " --rows=chares" : "";
        Stream.of("patterns", "delays")
                .forEach(question -> assertEquals(answer(trace, question), answer(digest, question), question));
        assertEquals(
                run("delays", trace.toString()).out(), run("delays", digest).out());
        assertEquals(answer(trace, "info"), answer(digest, "info"));
        for (String statistic : List.of(
                "functions",
                "tree",
                "durations",
                "outliers",
                "usage",
                "sizes --by=function",
                "matrix --measure=waiting",
                "time --bins=128")) {
            assertEquals(
                    answer(trace, "profile --show " + statistic + rows)
                            .get(statistic.split(" ")[0])
                            .getAsJsonArray(),
                    answer(digest, "profile --show " + statistic).get(statistic.split(" ")[0]),
                    statistic);
        }
        assertAllShows(digest);
    }

    @Test
    void itHasTheCountersOfRanksThatItDoesNotKeepInFull() {
        Path trace = Inputs.shared("traces/recorded/ringshift-lb-projections-8");
        JsonElement expected =
                answer(trace, "profile --show counter --bins=128 --rows=chares").get("counter");

        assertFalse(expected.getAsJsonArray().isEmpty());
        assertEquals(
                expected,
                answer(digestOf(trace, "--detail=3"), "profile --show counter").get("counter"));
    }

    private void assertAllShows(String digest) {
        String picture = sandbox.path("picture.svg").toString();
        Stream.concat(
                        Stream.of(
                                "render",
                                "render --time=physical --ranks=1:7 --dark",
                                "render --colour=pattern --messages=lines"),
                        Stream.of(Statistic.values())
                                .flatMap(each -> Stream.of("", " --ranks=0:9")
                                        .map(filter -> "profile --dark --show=" + each.id() + filter)))
                .forEach(line -> assertEquals(
                        0,
                        run(Stream.concat(Stream.of(line.split(" ")), Stream.of(digest, "-o", picture))
                                        .toArray(String[]::new))
                                .status(),
                        line));
        assertEquals(
                0,
                run("report", digest, "-o", sandbox.path("report.html").toString())
                        .status());
    }

    @Test
    void aTraceWithoutRanksHasOneToo() throws IOException {
        assertHas(
                "{processes: 0, events: 1}",
                answer(digestOf(sandbox.write("counters.csv", "Variable, link, load, 0, 1, 1, 0.5\n")), "info"));
    }

    @Test
    void theRanksInFullHaveAllTheirCallsMessagesAndSteps() throws IOException {
        Path file = Inputs.fixture("straggler-ring-smpi-16.paje.gz");
        Run whole = sandbox.analyse(sandbox.open(file));
        Run digest = sandbox.analyse(sandbox.open(Path.of(digestOf(file, "--detail=4"))));
        List<Integer> ranks = digest.trace().abridgement().orElseThrow().ranksInFull();
        assertTrue(ranks.size() == 4 && ranks.contains(5), ranks.toString());
        assertEquals(
                Describe.calls(whole.trace()).stream()
                        .filter(call -> ranks.contains(Integer.valueOf(call.split(" ")[0])))
                        .toList(),
                Describe.calls(digest.trace()));
        Function<Run, List<String>> messages =
                run -> IntStream.range(0, run.trace().messages().count())
                        .filter(each -> ranks.contains(run.trace().messages().sender(each))
                                || ranks.contains(run.trace().messages().receiver(each)))
                        .mapToObj(each -> Probe.describe(run.trace(), each)
                                + List.of(
                                        run.trace().messages().receiveTime(each),
                                        run.steps().ofSend(each),
                                        run.steps().ofReceive(each),
                                        run.patterns().occurrences().of(each)))
                        .toList();
        assertEquals(messages.apply(whole), messages.apply(digest));
        assertEquals(
                answer(file, "profile --window=1ms:25ms --ranks=5").get("functions"),
                answer(sandbox.path("run.digest"), "profile --window=1ms:25ms --ranks=5")
                        .get("functions"));
    }

    @Test
    void theOverviewOfAllRanksIsThatOfTheTrace() throws IOException {
        Path file = Inputs.ROOT.resolve("examples/patterns-1280.paje.gz");
        List<int[]> pixels = new ArrayList<>();
        for (Path each : List.of(file, Path.of(digestOf(file, "--detail=0")))) {
            Chart chart = new Chart(sandbox.analyse(sandbox.open(each)));
            chart
                    .draw(
                            Frame.of(chart.whole(TimeAxis.LOGICAL), 600, 372),
                            chart.plain().with(MessageStyle.NONE).with(Palette.DARK, 1),
                            Progress.NONE)
                    .shapes()
                    .stream()
                    .filter(Shape.Bitmap.class::isInstance)
                    .forEach(shape -> pixels.add(((Shape.Bitmap) shape).pixels()));
        }
        long same = IntStream.range(0, pixels.get(0).length)
                .filter(at -> pixels.get(0)[at] == pixels.get(1)[at])
                .count();
        assertTrue(
                same > 0.9 * pixels.get(0).length
                        && IntStream.of(pixels.get(1)).distinct().count() > 3,
                same + " of " + pixels.get(0).length);
    }

    @Test
    void whatNeedsTheTraceIsRefusedAndWhatIsLeftOutIsSaid() {
        String digest = KEPT.resolve("straggler-1.digest").toString();
        String out = sandbox.path("out.svg").toString();
        assertTrue(run("info", digest).err().contains("only of ranks 1, 5, 6."));
        assertTrue(run("profile", digest, "--window=1ms:2ms")
                .out()
                .contains("only ranks 1, 5, 6. A digest has the other ranks only in its totals"));
        for (String line : List.of(
                "delays --window=1ms:2ms",
                "patterns --ranks=0:3",
                "patterns --call-level=1",
                "render --colour=lateness -o " + out,
                "export --format=csv -o " + out,
                "compare " + digest,
                "index",
                "profile --follow")) {
            Result result = run(Stream.concat(Stream.of(line.split(" (?=[-/])")), Stream.of(digest))
                    .toArray(String[]::new));
            assertTrue(
                    result.status() > 0
                            && result.err()
                                    .lines()
                                    .filter(own -> own.contains("digest") && !own.contains("This is"))
                                    .findAny()
                                    .isPresent(),
                    line + ": " + result.err());
        }
    }

    @Test
    void aChangedByteACutAndALaterVersionAreRefused() throws IOException {
        byte[] packed = Files.readAllBytes(KEPT.resolve("straggler-1.digest"));
        byte[] plain = new GZIPInputStream(new ByteArrayInputStream(packed)).readAllBytes();
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            byte[] bytes = (trial % 2 == 0 ? plain : packed).clone();
            int place = bytes.length / 4 + random.nextInt(bytes.length / 2);
            bytes[place] ^= 1 << random.nextInt(8);
            Result result = run(
                    "info",
                    sandbox.write("spoilt" + trial, trial % 5 == 0 ? Arrays.copyOf(bytes, place) : bytes)
                            .toString());
            assertTrue(result.status() == 1 && result.err().contains("damaged"), result.err());
        }
        plain[Digest.SIGNATURE.length()] = '7';
        assertTrue(run("info", sandbox.write("later", plain).toString())
                .err()
                .contains("'Commglyph digest 7' is not version 3"));
    }

    /** These files were written by a release. They are never made anew, and these answers stay. */
    @Test
    void digestsOfVersion1Open() throws IOException {
        Run formulas = sandbox.analyse(sandbox.open(KEPT.resolve("formulas-1.digest")));
        assertEquals(
                List.of(
                        "Offset +2 x1",
                        "Ring +1 x1 1 missing",
                        "Exchange 2 x1",
                        "5-point stencil, 4×4 x1",
                        "Torus shift, (+1,+1) on 4×4 x1",
                        "Transpose, 4×4 x1",
                        "Ring +2, 8 ranks x1",
                        "Butterfly, strides 1 to 8 x1",
                        "Binomial tree, to root 0 x1",
                        "All to one, root 0 x1",
                        "Irregular x1",
                        "Ring +1, 2 groups of 8 x1"),
                Describe.patterns(formulas));
        assertTrue(run("patterns", KEPT.resolve("formulas-1.digest").toString())
                .out()
                .contains("rank 9 does not send to 10 (step 3)"));
        Path straggler = KEPT.resolve("straggler-1.digest");
        assertTrue(run("delays", straggler.toString())
                .out()
                .contains("140 ms  Rank 5 starts a 20.0 ms delay in iteration 3, before straggler.c:21"));
        assertHas(
                "{role: extreme, rank: 5}",
                answer(straggler, "profile --show=outliers --measure=computing")
                        .getAsJsonArray("outliers")
                        .get(0));
        assertHas("{processes: 16, events: 1408, messages: 160}", answer(straggler, "info"));
        assertEquals(
                Describe.calls(sandbox.open(Inputs.fixture("straggler-ring-smpi-16.paje.gz"))).stream()
                        .filter(call -> call.matches("[156] .*"))
                        .toList(),
                Describe.calls(sandbox.open(straggler)));
        assertTrue(run("patterns", KEPT.resolve("chares-1.digest").toString())
                .out()
                .startsWith("64 chares on 8 processors, 102 steps, 1,979 messages"));
        Stream.of("formulas", "straggler", "chares")
                .forEach(name -> assertAllShows(KEPT.resolve(name + "-1.digest").toString()));
    }

    @Test
    void digestsOfVersion3Open() {
        String chares = KEPT.resolve("reductions-3.digest").toString();
        assertTrue(run("patterns", chares).out().contains("Reduction, root PE 0, 8 processors"));
        Path heat = KEPT.resolve("heat-3.digest");
        assertTrue(run(heat.toString()).out().contains("Main loop × 40"));
        assertHas("{shape: [6, 4]}", answer(heat, "summary").get("grid"));
        Stream.of(chares, heat.toString()).forEach(this::assertAllShows);
    }

    @Test
    void theSummaryOfAnEarlierDigestHasItsFindings() {
        Path straggler = KEPT.resolve("straggler-1.digest");
        assertTrue(run(straggler.toString()).out().contains("1. Rank 5 starts a 20.0 ms delay"));
        assertEquals(
                answer(straggler, "delays").get("findings"),
                answer(straggler, "summary").get("findings"));
    }

    /** The same holds for these. */
    @Test
    void digestsOfVersion2Open() {
        Path deadlock = KEPT.resolve("deadlock-2.digest");
        assertHas("{culprits: [1, 2]}", answer(deadlock, "delays").getAsJsonObject("hang"));
        assertHas("{ranks: 4}", answer(deadlock, "delays").getAsJsonObject("accounts"));
        Path clocks = KEPT.resolve("clocks-2.digest");
        assertHas("{corrected: true, residueNs: 0}", answer(clocks, "delays").getAsJsonObject("clocks"));
        assertHas("{processes: 13, events: 2050}", answer(clocks, "info"));
        assertTrue(run("delays", clocks.toString()).out().startsWith("Accounts. 13 ranks for 45.1 ms"));
        Stream.of(deadlock, clocks).forEach(digest -> assertAllShows(digest.toString()));
    }
}
