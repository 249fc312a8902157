package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.commglyph.testing.Inputs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ranks, steps and times are spelt alike in every command. */
class GrammarTest extends InCommand {
    private static final String HEAT =
            Inputs.ROOT.resolve("examples/heat-24.paje.gz").toString();

    /** What it prints, or else writes. */
    private String answer(String command, String option) throws IOException {
        Path file = sandbox.write(command.equals("render") ? "out.svg" : "out.csv", "");
        boolean writes = command.matches("render|export");
        Result result =
                writes ? run(command, HEAT, option, "-o", file.toString()) : run(command, HEAT, option, "--json");
        assertEquals(0, result.status(), command + " " + option + ": " + result.err());
        return writes ? Files.readString(file) : result.out().replaceAll("\"filter\": .*", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"info", "patterns", "profile", "render", "export"})
    void ranksAreARangeOrAList(String command) throws IOException {
        assertEquals(answer(command, "--ranks=0:7"), answer(command, "--ranks=0-7"));
        assertNotEquals(answer(command, "--ranks=0:7"), answer(command, "--ranks=0-7,12"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"info", "patterns", "profile", "render", "export", "summary", "delays"})
    void aWindowIsOfStepsOrTimes(String command) throws IOException {
        assertEquals(answer(command, "--window=6:15"), answer(command, "--window=6-15"));
        assertNotEquals(answer(command, "--window=6:15"), answer(command, "--window=6:25"));
        assertEquals(answer(command, "--window=40ms:60ms"), answer(command, "--window=0.04s-60ms"));
        assertEquals(answer(command, "--iteration=2:3"), answer(command, "--iteration=2-3"));
    }

    @Test
    void aListOfRanksAndSomeStepsHaveTheirOwnMessages() {
        // On 6 × 4 ranks with edges, an iteration of five steps has 76 messages. Ranks 0, 1 and 6 send four among them.
        assertHas(
                "{messages: 160}", run("info", HEAT, "--json", "--ranks=0-1,6").json());
        assertHas(
                "{messages: 152, steps: 10}",
                run("patterns", HEAT, "--json", "--window=1:10").json());
    }
}
