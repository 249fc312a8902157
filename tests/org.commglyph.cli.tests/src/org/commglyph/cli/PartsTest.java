package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.testing.Inputs;
import org.junit.jupiter.api.Test;

/** --phase and --iteration mean the same part in every command. */
class PartsTest extends InCommand {
    private static final Path RING = Inputs.fixture("straggler-ring-smpi-16.paje.gz");
    private static final Path CHARM = Inputs.fixture("ringshift-projections-8.tar.xz");

    private Result on(Path trace, String words, Object... more) {
        return run(Stream.of(Stream.of(words.split(" ")), Stream.of(more), Stream.of(trace))
                .flatMap(each -> each.map(Object::toString))
                .toArray(String[]::new));
    }

    private static long sum(JsonObject json, String list, String field) {
        return json.getAsJsonArray(list).asList().stream()
                .map(each -> each.getAsJsonObject().get(field))
                .filter(value -> !value.isJsonNull())
                .mapToLong(value -> value.getAsLong())
                .sum();
    }

    /** Returns the number that all commands agree on. */
    private long messagesOf(Path trace, String part) {
        long messages = sum(on(trace, "summary --json " + part).json(), "operations", "messages");
        String expected = "{messages: " + messages + "}";
        assertHas(expected, on(trace, "info --json " + part).json());
        assertHas(expected, on(trace, "patterns --json " + part).json());
        for (String statistic : List.of("traffic", "matrix")) {
            assertEquals(
                    messages,
                    sum(
                            on(trace, "profile --json " + part + " --show", statistic)
                                    .json(),
                            statistic,
                            "messages"));
        }
        Path exported = sandbox.path("part" + Math.abs((trace + part).hashCode()) + ".paje");
        assertEquals(0, on(trace, "export " + part + " -o", exported).status());
        assertHas(expected, on(exported, "info --json").json());
        return messages;
    }

    /** CoMD's step sends to each of six faces once. */
    @Test
    void anIterationOfARealProgramHasWholeRounds() {
        Path trace = Inputs.shared("traces/applications/comd-smpi-24");
        assertEquals(24 * 6, messagesOf(trace, "--iteration 3"));
        assertEquals(20 * 24 * 6, messagesOf(trace, "--phase loop"));
        JsonObject whole = on(trace, "patterns --json").json();
        JsonObject part = on(trace, "patterns --json --iteration 3").json();
        assertEquals(0, sum(part, "patterns", "missing") + sum(part, "patterns", "extra"));
        part.getAsJsonArray("patterns")
                .forEach(each -> assertHas(
                        "{label: " + each.getAsJsonObject().get("label") + "}",
                        whole.getAsJsonArray("patterns")
                                .get(each.getAsJsonObject().get("index").getAsInt())));
    }

    @Test
    void thePartsOfARunAddUp() {
        for (Path trace : List.of(RING, CHARM)) {
            long early = messagesOf(trace, "--iteration :1");
            assertTrue(early > 0);
            assertEquals(messagesOf(trace, "--phase loop"), early + messagesOf(trace, "--iteration 2:"));
            long all = 0;
            for (int phase = 0;
                    phase
                            < on(trace, "summary --json")
                                    .json()
                                    .getAsJsonArray("phases")
                                    .size();
                    phase++) {
                all += on(trace, "info --json --phase", phase)
                        .json()
                        .get("messages")
                        .getAsLong();
            }
            assertHas("{messages: " + all + "}", on(trace, "info --json").json());
        }
    }

    @Test
    void aPictureHasThePartsStepsOrItsTimes() throws IOException {
        JsonObject phase = on(RING, "summary --json --iteration 2")
                .json()
                .getAsJsonArray("phases")
                .get(0)
                .getAsJsonObject();
        int first = phase.get("firstStep").getAsInt();
        assertEquals(
                picture("--window " + first + ":" + (first + phase.get("steps").getAsInt() - 1)),
                picture("--iteration 2"));
        assertEquals(
                picture("--time physical --window " + phase.get("fromNs") + "ns:" + phase.get("toNs") + "ns"),
                picture("--time physical --iteration 2"));
        assertHas(
                "{fromNs: " + phase.get("fromNs") + ", toNs: " + phase.get("toNs") + "}",
                on(RING, "profile --json --iteration 2").json());
    }

    private String picture(String options) throws IOException {
        Path file = sandbox.path("picture.svg");
        Result result = on(RING, "render " + options + " -o", file);
        assertEquals(0, result.status(), result.err());
        return Files.readString(file);
    }

    @Test
    void whatCannotWorkIsRefused() {
        Path digest = sandbox.path("ring.digest");
        assertEquals(0, on(RING, "index --digest", digest).status());
        for (String command : List.of(
                "info",
                "patterns",
                "profile",
                "render -o " + sandbox.path("a.svg"),
                "export -o " + sandbox.path("a.csv"))) {
            assertRefused("holds none of 0:", on(RING, command + " --iteration 9999"));
            assertRefused("only one of", on(RING, command + " --iteration 1 --window 1ms:2ms"));
            assertRefused("digest", on(digest, command + " --phase loop"));
        }
        assertRefused("need all ranks", on(RING, "patterns --iteration 1 --ranks 0:3"));
        assertRefused("--follow", on(RING, "profile --iteration 1 --follow"));
        assertRefused("--rows processors", on(CHARM, "patterns --iteration 1 --rows processors"));
    }

    private static void assertRefused(String reason, Result result) {
        assertEquals(2, result.status(), result.err());
        assertTrue(result.err().contains(reason), result.err());
    }
}
