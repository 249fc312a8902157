package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.TraceException;
import org.junit.jupiter.api.Test;

/** Our decoder against libotf2's otf2-print. */
class Otf2Test extends InSandbox {
    private static final Pattern EVENT = Pattern.compile("(?m)^([A-Z_]+) +(\\d+) +(\\d+) ?(.*)$");
    private static final Pattern CLOCK = Pattern.compile("Ticks per Seconds: (\\d+), Global Offset: (\\d+)");
    private static final Pattern REGION = Pattern.compile("Region: \"(.*)\" <");
    private static final Pattern SEND =
            Pattern.compile("Receiver: \\d+ \\(\".*\" <(\\d+)>\\).*Tag: (\\d+), Length: (\\d+)");

    private Path generate(String program, String... arguments) throws IOException {
        Inputs.skipUnless(Files.exists(Path.of("/usr/include/otf2/otf2.h")), "libotf2's headers are not installed");
        String binary = sandbox.path("generator").toString();
        Inputs.tool(
                "cc",
                "-DEVENT_CHUNK=262144",
                Inputs.ROOT.resolve(program).toString(),
                "-o",
                binary,
                "-lopen-trace-format2");
        Inputs.tool(Stream.concat(Stream.of(binary, sandbox.path("archive").toString()), Stream.of(arguments))
                .toArray(String[]::new));
        return sandbox.path("archive/traces.otf2");
    }

    /** Compares every enter and send, in archives where a location's id is its rank. */
    private Trace assertAgreesWithLibotf2(Path anchor) throws IOException {
        Matcher clock = CLOCK.matcher(Inputs.tool("otf2-print", "-G", anchor.toString()));
        assertTrue(clock.find());
        List<String> expected = new ArrayList<>();
        long events = 0;
        for (Matcher event = EVENT.matcher(Inputs.tool("otf2-print", anchor.toString())); event.find(); events++) {
            BigDecimal ticks = new BigDecimal(event.group(3)).subtract(new BigDecimal(clock.group(2)));
            String when = event.group(2) + " "
                    + ticks.movePointRight(9).divide(new BigDecimal(clock.group(1)), RoundingMode.HALF_UP) + " ";
            Matcher region = REGION.matcher(event.group(4));
            Matcher send = SEND.matcher(event.group(4));
            if (event.group(1).equals("ENTER") && region.find()) {
                expected.add(when + region.group(1));
            } else if (send.find()) {
                expected.add(when + send.group(1) + " " + send.group(2) + " " + send.group(3));
            }
        }
        Trace trace = sandbox.open(anchor);
        Calls calls = trace.calls();
        Messages messages = trace.messages();
        Stream<String> entered = IntStream.range(0, calls.count())
                .mapToObj(call -> trace.locations().rank(calls.location(call)) + " " + calls.start(call) + " "
                        + trace.function(call).recordedName());
        Stream<String> sent = IntStream.range(0, messages.count())
                .mapToObj(each -> messages.sender(each) + " " + messages.sendTime(each) + " " + messages.receiver(each)
                        + " " + messages.tag(each) + " " + messages.bytes(each));
        assertIterableEquals(
                expected.stream().sorted().toList(),
                Stream.concat(entered, sent).sorted().toList());
        assertEquals(events, trace.summary().events());
        return trace;
    }

    @Test
    void anArchiveOfSeveralChunks() throws IOException {
        Path anchor = generate("releng/bench/make_otf2.c", "16", "400", "1000000");
        assertTrue(Files.size(anchor.resolveSibling("traces/0.evt")) > 262_144);
        Trace trace = assertAgreesWithLibotf2(anchor);
        assertEquals(Set.of("backward-message"), Describe.damage(trace).keySet());
    }

    @Test
    void scorePsMappingTablesAndClockOffsets() throws IOException {
        assertAgreesWithLibotf2(TraceSource.at(sandbox.unpack(Inputs.fixture("patterns-subcomm-scorep-16.tar.xz")))
                .file());
    }

    @Test
    void aCutFileAndAMissingOneAreCounted() throws IOException {
        Path anchor = TraceSource.at(sandbox.unpack(Inputs.fixture("patterns-subcomm-scorep-16.tar.xz")))
                .file();
        Path events = anchor.resolveSibling("traces/3.evt");
        Files.write(events, Arrays.copyOf(Files.readAllBytes(events), 2000));
        Files.delete(anchor.resolveSibling("traces/9.evt"));
        Summary summary = sandbox.open(anchor).summary();
        assertEquals(16, summary.ranks());
        assertTrue(
                summary.damage().get(0).toString().contains("traces/3.evt, byte 19"),
                summary.damage().toString());
        assertEquals(
                new Damage(Damage.Kind.MISSING_FILE, 1, "traces/9.evt"),
                summary.damage().get(1));
    }

    @Test
    void anArchiveWithoutDefinitionsIsRefused() throws IOException {
        Path anchor = TraceSource.at(sandbox.unpack(Inputs.fixture("requests-eztrace-13.tar.xz")))
                .file();
        Files.delete(anchor.resolveSibling("eztrace_log.def"));
        assertTrue(assertThrows(TraceException.class, () -> sandbox.open(anchor))
                .getMessage()
                .contains("eztrace_log.def: the archive's definitions are missing"));
    }
}
