package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.commglyph.testing.Inputs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Recordings of the programs in tests/resources/programs/training, whose sources give the truth. */
class TrainingTest extends InCommand {
    private static String recording(String name) {
        return Inputs.known("training/" + name).toString();
    }

    private JsonObject summary(String trace) {
        return run("summary", "--json", trace).json();
    }

    private static void assertSays(String text, String... parts) {
        for (String part : parts) {
            assertTrue(text.replaceAll("\\s+", " ").contains(part), part + " is not in\n" + text);
        }
    }

    @Test
    void theMeshIsNamedAlthoughItsGroupsAreNot() {
        JsonObject mesh = summary(recording("mesh"));
        assertHas(
                "{label: 'tensor 2 × data 2 × pipeline 2',"
                        + " schedule: {name: '1F1B', microbatches: 4, stagesOfRank: 1, idealBubble: 0.2}}",
                mesh.get("layout"));
        // Eight ranks, and three steps.
        assertEquals(
                Map.of(
                        "tensor-parallel all_reduce", 24 * 8 * 1024L,
                        "data-parallel all_reduce", 24 * (16_384 + 2 * 12_288L),
                        "all_reduce", 24 * 4L,
                        "activation send", 12 * 4 * 1024L,
                        "gradient send", 12 * 4 * 1024L),
                mesh.getAsJsonArray("operations").asList().stream()
                        .map(JsonElement::getAsJsonObject)
                        .collect(Collectors.toMap(
                                each -> each.get("label").getAsString(),
                                each -> each.get("bytes").getAsLong())));
        assertSays(run(recording("mesh")).out(), "mesh.py:17,34", "mesh.py:73", "Main loop × 3");
    }

    /** No collective happens only once in its steps. */
    @Test
    void aShardedJobsDumpsHaveItsSteps() {
        assertSays(run(recording("blocks-sharded-2.10.0")).out(), "tensor 2 × data 2", "Main loop × 7");
    }

    /** That version's frames have no lines. */
    @Test
    void expertsLieAcrossTheDataAxisAndAStragglerHasItsFunction() {
        assertSays(
                run(recording("blocks-experts-2.10.0")).out(),
                "data 4, expert 2",
                "expert-parallel all_to_all",
                "gradient all_reduce",
                "delay in iteration 4, in sleep (fetch · blocks.py)");
    }

    /** Gloo's dumps have no sends. */
    @Test
    void anAxisOfWhichNothingIsRecordedHasNoName() {
        assertHas(
                "{label: 'tensor 2 × data 2 × other 2'}",
                summary(recording("mesh/fr")).get("layout"));
    }

    @ParameterizedTest
    @CsvSource({"pipeline-gpipe, GPipe, 1", "pipeline-interleaved, interleaved 1F1B, 2"})
    void aScheduleIsNamed(String name, String schedule, int stagesOfRank) {
        JsonObject layout = summary(recording(name)).getAsJsonObject("layout");
        assertHas("{label: 'pipeline 4'}", layout);
        assertHas(
                "{name: '%s', microbatches: 8, stagesOfRank: %d}".formatted(schedule, stagesOfRank),
                layout.get("schedule"));
        assertSays(run(recording(name)).out(), "The pipeline's bubble is", "is the slowest");
    }

    @Test
    void theStragglerHasItsRankStepsAndLine() {
        List<JsonElement> findings =
                summary(recording("ddp-straggler")).getAsJsonArray("findings").asList();
        for (int at = 0; at < 2; at++) {
            assertHas("{kind: delay, rank: 2}", findings.get(at));
            assertSays(findings.get(at).toString(), "in iteration " + (3 + 2 * at), "ddp.py:9");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/fr", "/fr-json", "/kineto"})
    void aHangShowsInEachKindOfFile(String part) {
        JsonObject hang =
                run("delays", "--json", recording("hang-absent" + part)).json().getAsJsonObject("hang");
        assertHas("{culprits: [2]}", hang);
        assertHas(
                "{ranks: [0, 1, 3], waitingFor: [2]}",
                hang.getAsJsonArray("stuck").get(0));
    }

    /** Gloo's dumps do not list a group's members, so nothing else says that the rank exists. */
    @Test
    void aRankThatLeftNoDumpIsTheCulprit() throws IOException {
        Path copy = sandbox.path("dumps");
        PathUtils.copyDirectory(Path.of(recording("hang-absent/fr")), copy);
        Files.delete(copy.resolve("rank_2.gz"));
        assertSays(run(copy.toString()).out(), "number 16 of group 0", "hang.py:24", "for rank 2");
    }

    @ParameterizedTest
    @CsvSource({
        "megatron-gpu-error-1st, '12, 14', tensor 2 × data 2 × pipeline 4",
        "megatron-lock-gil-1st, '9, 14', tensor 4 × data 2 × pipeline 2"
    })
    void megatronsFaultyRanksAreFound(String name, String ranks, String layout) {
        String trace = Inputs.shared("traces/training/public/" + name).toString();
        assertHas(
                "{culprits: [" + ranks + "]}",
                run("delays", "--json", trace).json().get("hang"));
        assertSays(run(trace).out(), layout);
    }

    @Test
    void aProfileThatLacksSomethingSaysWhatToTurnOn() {
        assertSays(run("info", recording("pipeline-1f1b-noshapes")).err(), "record_shapes=True");
        Result refused = run(recording("zoo-2.3.1-no-kineto"));
        assertEquals(1, refused.status());
        assertSays(refused.err(), "rank0.json.gz", "without Kineto");
    }

    @Test
    void theReportQuotesPythonAndDrawsWhoWaitsForWhom() throws IOException {
        Path page = sandbox.path("report.html");
        String sources = Inputs.ROOT.resolve("tests/resources/programs").toString();
        Result result = run("report", recording("hang-absent/fr"), "--source", sources, "-o", page.toString());
        assertEquals(0, result.status(), result.err());
        assertSays(Files.readString(page), "dist.all_reduce(loss.detach())", "Who waits for whom");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mesh", "hang-absent/fr"})
    void theOtherCommandsTakeItAsAnyTrace(String name) {
        String trace = recording(name);
        String digest = sandbox.path("job.digest").toString();
        assertEquals(0, run("index", trace, "--digest", digest).status());
        for (String field : List.of("layout", "operations", "findings")) {
            assertEquals(summary(trace).get(field), summary(digest).get(field), field);
        }
        String compared = run("compare", trace, trace).out();
        assertSays(compared, "all_reduce");
        assertFalse(compared.contains("appeared"), compared);
        for (List<String> command : List.of(
                List.of("profile", trace),
                List.of("patterns", trace),
                List.of("render", trace, "-o", sandbox.path("job.svg").toString()),
                List.of(
                        "export",
                        trace,
                        "--format",
                        "paje",
                        "-o",
                        sandbox.path("job.paje").toString()))) {
            Result result = run(command.toArray(String[]::new));
            assertEquals(0, result.status(), command + result.err());
        }
    }
}
