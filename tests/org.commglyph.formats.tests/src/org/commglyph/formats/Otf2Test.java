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
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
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

    /** Compares every enter and send. The low bits of a location's id are its rank times {@code spacing}. */
    private Trace assertAgreesWithLibotf2(Path anchor, int spacing) throws IOException {
        Matcher clock = CLOCK.matcher(Inputs.tool("otf2-print", "-G", anchor.toString()));
        assertTrue(clock.find());
        List<String> expected = new ArrayList<>();
        long events = 0;
        for (Matcher event = EVENT.matcher(Inputs.tool("otf2-print", anchor.toString())); event.find(); events++) {
            BigDecimal ticks = new BigDecimal(event.group(3)).subtract(new BigDecimal(clock.group(2)));
            String when = (Long.parseLong(event.group(2)) & 0xFFFF) / spacing + " "
                    + ticks.movePointRight(9).divide(new BigDecimal(clock.group(1)), RoundingMode.HALF_UP) + " ";
            Matcher region = REGION.matcher(event.group(4));
            Matcher send = SEND.matcher(event.group(4));
            if (event.group(1).equals("ENTER") && region.find()) {
                expected.add(when + region.group(1));
            } else if (send.find()) {
                expected.add(
                        when + Long.parseLong(send.group(1)) / spacing + " " + send.group(2) + " " + send.group(3));
            }
        }
        Trace trace = sandbox.open(anchor).asRecorded();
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
        Path anchor = generate("releng/benchmarks/make_otf2.c", "16", "400", "1000000");
        assertTrue(Files.size(anchor.resolveSibling("traces/0.evt")) > 262_144);
        Trace trace = assertAgreesWithLibotf2(anchor, 1);
        assertEquals(Set.of("backward-message"), Describe.damage(trace).keySet());
        assertEquals(anchor, TraceSource.at(anchor.resolveSibling("traces")).file());
    }

    @Test
    void scorePsMappingTablesAndClockOffsets() throws IOException {
        assertAgreesWithLibotf2(
                TraceSource.at(sandbox.unpack(Inputs.fixture("patterns-subcomm-scorep-16.tar.xz")))
                        .file(),
                1);
    }

    @Test
    void sparseIdsThreadsStreamsMetricsCollectivesAndOneSidedCalls() throws IOException {
        Trace trace = assertAgreesWithLibotf2(generate("tests/resources/programs/otf2_features.c", "events"), 128);
        Locations locations = trace.locations();
        assertEquals(
                List.of("0 main", "0 helper", "0 stream", "1 main", "2 main"),
                IntStream.range(0, locations.count())
                        .mapToObj(each -> locations.rank(each) + " " + locations.name(each))
                        .toList());
        assertEquals(List.of("0@110>2@525", "0@710>1@720", "0@800>1@810"), Describe.messages(trace));
        assertEquals(
                "main · demo.c:42",
                trace.definitions()
                        .siteOf(trace.actions().path(trace.messages().send(0)))
                        .toString());
        assertEquals(
                List.of(
                        "cycles@200=1.8446744073709552E19",
                        "energy@200=-2500.0",
                        "power@210=2.0",
                        "power@220=3.0",
                        "gained@210=1.0",
                        "gained@220=3.0",
                        "gained@230=6.0",
                        "to gain@210=0.0",
                        "to gain@220=1.0",
                        "to gain@230=3.0",
                        "one-sided put@300=64.0>2"),
                Describe.samples(trace));
        Actions actions = trace.actions();
        int collective = IntStream.range(0, actions.count())
                .filter(each -> actions.kind(each) == Program.Kind.COLLECTIVE)
                .findFirst()
                .orElseThrow();
        assertEquals(
                List.of("MPI_Ibcast", "MPI_Wait", 2, 0L),
                List.of(
                        trace.function(actions.call(collective)).name(),
                        trace.function(actions.completingCall(collective)).name(),
                        actions.root(collective),
                        actions.contribution(collective)));
        // The first power is for a time with no beginning, and the last gain for one with no end.
        assertEquals(Map.of("open-interval", 2L), Describe.damage(trace));
    }

    @Test
    void callingContextsBecomeCallsWithTheirLines() throws IOException {
        Trace trace = sandbox.open(generate("tests/resources/programs/otf2_features.c", "contexts"));
        assertEquals(
                List.of("0 main 10-60", "0 .solve 10-30", "0 ..MPI_Send 20-30", "0 .solve 40-60", "0 ..MPI_Send 50-60"),
                Describe.calls(trace));
        assertEquals(
                "solve · demo.c:7",
                trace.definitions().siteOf(trace.calls().path(2)).toString());
    }

    @Test
    void aBigEndianArchiveWithRecordsOfTheFuture() throws IOException {
        String chunk = "0323" + "00".repeat(7) + "01" + "00".repeat(8);
        String anchor = "0323 4f54463200 01 01 010100" + " 0000000000040000".repeat(2)
                + " 0101 0000000000000001 0000000000000005 000000 0201";
        // Clock; string 0 "f"; location group 0; location 0; region 258.
        String definitions = chunk + "0507 02 03e8 01 64 01 09  0a03 00 6600  0d04 00 00 01 ff"
                + "  0e06 00 00 01 0102 00  0f0d 020102 00 00 00 ff 00 00 00 01 01 00 0201";
        // At tick 0x0164 enter; a record with an id that no version has yet; at tick 0x0264 leave.
        String events = chunk + "05 0000000000000164 0c 020102  c803 0c0c0c  05 0000000000000264 0d 020102 0201";
        sandbox.write("big/old.def", HexFormat.of().parseHex(definitions.replace(" ", "")));
        sandbox.write("big/old/0.evt", HexFormat.of().parseHex(events.replace(" ", "")));
        Trace trace = sandbox.open(sandbox.write("big/old.otf2", HexFormat.of().parseHex(anchor.replace(" ", ""))));
        assertEquals(List.of("0 f 256000000-512000000"), Describe.calls(trace));
        assertEquals(Map.of(), Describe.damage(trace));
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
