package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real recordings of our programs, with the answers that follow from their source. See tests/resources/README.md. */
class RecordedTracesTest extends InSandbox {
    private Run run(String fixture) throws IOException {
        return sandbox.analyse(sandbox.open(Inputs.fixture(fixture)));
    }

    private static List<String> sources(Run run) {
        return run.patterns().all().stream()
                .filter(pattern -> pattern.messages() > 0)
                .map(Pattern::sourceLabel)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"requests-smpi-13.paje.gz", "requests-smpi-13-internals.paje.gz", "requests-eztrace-13.tar.xz"})
    void everyWayToCompleteARequestGivesItsRing(String fixture) throws IOException {
        Run run = run(fixture);
        assertEquals(
                IntStream.rangeClosed(1, 6)
                        .mapToObj(stride -> "Ring +" + stride + " x2")
                        .toList(),
                Describe.patterns(run));
        assertEquals(6 * 2 * 13 * 64, run.trace().summary().bytes());
        assertEquals(
                0,
                run.trace().summary().count(Damage.Kind.UNMATCHED_SEND)
                        + run.trace().summary().count(Damage.Kind.UNMATCHED_RECEIVE));
    }

    @Test
    void simGridsSendrecvKeysAreRepairedAndItsSilentCallsInferred() throws IOException {
        Run run = run("patterns-sendrecv-smpi-16.paje.gz");
        assertEquals(
                List.of(
                        "Offset +3 x3",
                        "Offset +1, groups of 4 x3",
                        "Ring +3 x3",
                        "Ring +1, groups of 4 x3",
                        "Exchange 2 x3"),
                Describe.patterns(run));
        // Three ranks at each end of the offset, and one at each end of the four groups, in three iterations.
        assertEquals(
                Map.of("inferred-send", 21L, "inferred-receive", 21L, "inferred-wait", 10L),
                Describe.damage(run.trace()));
    }

    @Test
    void wildcardsFindTheirSenders() throws IOException {
        Run run = run("patterns-anysource-smpi-16.paje.gz");
        assertEquals(
                List.of(
                        "Offset +2 x3",
                        "Offset +3, groups of 8 x3",
                        "Ring +2 x3",
                        "Ring +3, groups of 8 x3",
                        "Exchange 4 x3"),
                Describe.patterns(run));
        Messages messages = run.trace().messages();
        assertTrue(IntStream.range(0, messages.count())
                .allMatch(each -> messages.sendTime(each) < messages.receiveTime(each)));
    }

    @Test
    void bothHalvesOfEvenOddCodeAreOnePatternWithTwoLines() throws IOException {
        assertEquals(
                Stream.of("53,57", "81,85", "106,110", "132,136", "158,162")
                        .map(lines -> "patterns.c:" + lines)
                        .toList(),
                sources(run("patterns-blocking-smpi-16.paje.gz")));
    }

    @Test
    void scorePGivesFunctionsAndSubCommunicatorsGiveWorldRanks() throws IOException {
        Run run = run("patterns-subcomm-scorep-16.tar.xz");
        assertEquals(
                List.of(
                        "Offset +1 x3",
                        "Offset +3, groups of 8 x3",
                        "Ring +1 x3",
                        "Ring +3, groups of 8 x3",
                        "Exchange 2 x3"),
                Describe.patterns(run));
        assertEquals("grouped_ring · patterns.c", sources(run).get(3));
    }
}
