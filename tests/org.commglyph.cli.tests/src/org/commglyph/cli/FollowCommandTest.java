package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.commglyph.testing.Inputs;
import org.junit.jupiter.api.Test;

class FollowCommandTest extends InCommand {
    @Test
    void aKilledRunIsShownSoFarAndThenAsAPlainOpenShowsIt() throws IOException {
        byte[] bytes = new GZIPInputStream(Files.newInputStream(Inputs.fixture("straggler-ring-smpi-16.paje.gz")))
                .readAllBytes();
        String trace = sandbox.write("trace", Arrays.copyOf(bytes, bytes.length * 2 / 3))
                .toString();
        Result followed = run("patterns", trace, "--follow", "--idle=1", "--json");
        com.google.gson.JsonStreamParser answers = new com.google.gson.JsonStreamParser(followed.out());
        JsonObject soFar = answers.next().getAsJsonObject();
        assertTrue(
                soFar.getAsJsonObject("growing").get("pendingMessages").getAsInt() > 0
                        && soFar.getAsJsonArray("damage").isEmpty(),
                soFar.toString());
        assertEquals(run("patterns", trace, "--json").json(), answers.next());
        assertFalse(answers.hasNext());
    }

    @Test
    void aFinishedRunEndsByItselfWithItsUtilisationAndPatterns() {
        String trace = Inputs.fixture("straggler-ring-smpi-16.paje.gz").toString();
        Result followed = run("profile", trace, "--follow");
        assertTrue(
                followed.out()
                                .startsWith(run("profile", trace, "--show=utilisation")
                                        .out())
                        && followed.out().contains("Ring +1"),
                followed.out());
    }

    @Test
    void whatCannotBeFollowedOrDividedIsRefused() {
        String archive = Inputs.fixture("patterns-subcomm-scorep-16.tar.xz").toString();
        assertTrue(run("profile", archive, "--follow").err().contains("an archive cannot be followed"));
        assertTrue(run("profile", sandbox.path("absent").toString(), "--follow", "--idle=1")
                .err()
                .contains("no such file"));
        assertTrue(run(Map.of("PMI_RANK", "0", "PMI_SIZE", "2"), "index", archive)
                .err()
                .contains("an archive cannot be divided"));
        assertEquals(2, run("index", archive, "--part=2/2").status());
    }
}
