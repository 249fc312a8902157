package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Samples;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import org.junit.jupiter.api.Test;

class ParaverTest extends InSandbox {
    @Test
    void theIncrementsOfAHardwareCounterAreSummedForEachThread() throws IOException {
        Path file = sandbox.write("counters.prv", """
                #Paraver (01/01/2020 at 00:00):9_ns:1(2):1:2(1:1,1:1)
                2:1:1:1:1:1:42000050:5:7:5
                2:2:1:2:1:2:42000050:1
                2:1:1:1:1:3:42000050:2:7:2
                """);
        Samples samples = sandbox.open(file).samples();
        assertEquals(
                List.of(5.0, 7.0, 5.0, 2.0, 1.0),
                IntStream.range(0, samples.count()).mapToObj(samples::value).toList());
    }

    @Test
    void aFlushOfTheTracersBufferIsNoUsefulTimeWhateverItsState() throws IOException {
        sandbox.write("flush.pcf", PCF);
        Trace trace = sandbox.open(sandbox.write("flush.prv", """
            #Paraver (01/01/2020 at 00:00):9_ns:1(1):1:1(1:1)
            1:1:1:1:1:0:2:1
            1:1:1:1:1:2:7:12
            2:1:1:1:1:2:40000003:1
            2:1:1:1:1:7:40000003:0
            1:1:1:1:1:7:9:1
            """));
        Definitions names = trace.definitions();
        assertEquals(
                List.of("Running true", "Flushing the trace false", "Running true"),
                IntStream.range(0, trace.calls().count())
                        .mapToObj(call ->
                                names.function(names.functionOf(trace.calls().path(call))))
                        .map(function -> function.name() + " " + function.isUseful())
                        .toList());
    }

    @Test
    void aGapInTheStatesIsIdleAndOnlyStatesOfWorkAreUseful() throws IOException {
        Trace trace = sandbox.open(sandbox.write("gap.prv", """
            #Paraver (01/01/2020 at 00:00):9_ns:1(1):1:1(1:1)
            1:1:1:1:1:0:2:1
            2:1:1:1:1:1:60000018:1
            2:1:1:1:1:2:60000018:0
            2:1:1:1:1:3:7:1
            1:1:1:1:1:5:6:5
            1:1:1:1:1:6:7:14
            1:1:1:1:1:7:9:12
            2:1:1:1:1:12:7:1
            """));
        assertEquals(
                List.of(
                        "Running 1 true",
                        "event 60000018 1 1 true",
                        "Idle 3 false",
                        "Synchronization 1 false",
                        "Tracing Disabled 1 false",
                        "I/O 2 true"),
                IntStream.range(0, trace.calls().count())
                        .mapToObj(call -> trace.function(call).name() + " "
                                + trace.calls().duration(call) + " "
                                + trace.function(call).isUseful())
                        .toList());
    }

    @Test
    void statesThatOverlapAreCountedAndValuesAreUnsigned() throws IOException {
        Trace trace = sandbox.open(sandbox.write("odd.prv", """
            #Paraver (01/01/2020 at 00:00):100_ns:1(1):1:1(1:1)
            1:1:1:1:1:0:60:1
            2:1:1:1:1:2:7:18446744073709551614
            1:1:1:1:1:30:100:12
            """));
        assertEquals(1, trace.summary().count(Damage.Kind.OVERLAPPING_CALL));
        assertEquals(1.8446744073709551614e19, trace.samples().value(0));
    }

    private static final String HEADER = "#Paraver (01/02/2026 at 10:30):5_ns:1(2):1:2(1:1,1:1),1\nc:1:7:2:1:2\n";
    private static final String PCF = """
            STATES
            1 Running
            12 I/O

            EVENT_TYPE
            9 50000001 MPI Point-to-point
            VALUES
            1 MPI_Send
            2 MPI_Recv

            EVENT_TYPE
            0 60000019 User function
            VALUES
            1 so..ve [solve]

            EVENT_TYPE
            0 70000001 Caller at level 1
            0 70000002 Caller at level 2
            VALUES
            3 halo
            4 main

            EVENT_TYPE
            0 80000001 Caller line at level 1
            0 80000002 Caller line at level 2
            VALUES
            3 71 (halo.F90, app)
            4 129 (main.f90) [app]

            EVENT_TYPE
            7 42000050 Instructions
            """;

    /** The message comes last, and the callers on a line of their own. MPI_Send and solve both have the value 1. */
    private static final String BODY = """
            1:1:1:1:1:0:20:1
            2:1:1:1:1:10:60000019:1:42000050:500
            1:1:1:1:1:20:30:4
            2:1:1:1:1:20:50000001:1
            2:1:1:1:1:20:70000001:3:80000001:3:70000002:4:80000002:4
            2:2:1:2:1:5:50000001:2
            2:1:1:1:1:30:50000001:0
            1:1:1:1:1:30:50:12
            2:1:1:1:1:40:60000019:0
            2:2:1:2:1:35:50000001:0
            3:1:1:1:1:20:22:2:1:2:1:5:35:64:9
            """;

    private Trace open(String name, String prv, String pcf) throws IOException {
        if (!pcf.isEmpty()) {
            sandbox.write(name + ".pcf", pcf);
        }
        return sandbox.open(sandbox.write(name + ".prv", prv));
    }

    private static void assertBodyIsRead(Trace trace) {
        assertEquals(
                List.of(
                        "0 Running 0-10",
                        "0 solve 10-40",
                        "0 .MPI_Send 20-30",
                        "0 .I/O 30-40",
                        "0 I/O 40-50",
                        "1 MPI_Recv 5-35"),
                Describe.calls(trace));
        assertEquals(List.of("0@20>1@35"), Describe.messages(trace));
        assertEquals(List.of("Instructions@10=500.0"), Describe.samples(trace));
        int path = trace.actions().path(trace.messages().send(0));
        assertEquals("halo · halo.F90:71", trace.definitions().siteOf(path).toString());
        assertEquals(
                "main · main.f90:129",
                trace.definitions().callerOf(trace.definitions().parent(path)).toString());
        assertEquals(
                "MPI_Recv",
                trace.function(trace.actions().call(trace.messages().receive(0)))
                        .name());
    }

    @Test
    void statesMpiCallsAndUserFunctionsNestInOneView() throws IOException {
        Trace trace = open("plain", HEADER + BODY, PCF);
        assertBodyIsRead(trace);
        assertEquals(Map.of(), Describe.damage(trace));
        assertEquals(
                sandbox.path("plain.prv"),
                TraceSource.at(sandbox.path("plain.pcf")).file());
    }

    @Test
    void otherSpellingsGiveTheSameTrace() throws IOException {
        UnaryOperator<String> windows = text -> "\uFEFF\r\n" + text.replace("\n", " \r\n\r\n");
        assertBodyIsRead(open("windows", windows.apply(HEADER + BODY), windows.apply(PCF)));
        assertBodyIsRead(open(
                "case",
                (HEADER + BODY).toUpperCase(Locale.ROOT),
                PCF.replace("EVENT_TYPE", "event_type").replace("VALUES", "Values")));
    }

    @Test
    void withoutAPcfMpiCallsStillHaveNames() throws IOException {
        assertTrue(Describe.calls(open("bare", HEADER + BODY, "")).contains("0 .MPI_Send 20-30"));
    }

    @Test
    void aValuesBlockThatCannotBeReadIsSkippedWithAWarning() throws IOException {
        Trace trace = open("odd", HEADER + BODY, "EVENT_TYPE\n0 99 Odd\nVALUES\n(null) nothing\n\n" + PCF);
        assertBodyIsRead(trace);
        assertEquals(
                List.of(new Damage(Damage.Kind.UNREADABLE_RECORD, 1, "odd.pcf:4")),
                trace.summary().damage());
    }

    @Test
    void unsignedValuesMatchNegativeLabels() throws IOException {
        Trace trace = open(
                "huge",
                HEADER + "2:1:1:1:1:0:99:18446744073709551614\n",
                "EVENT_TYPE\n0 99 Result\nVALUES\n-2 failed\n");
        assertEquals(List.of("Result: failed@0=0.0"), Describe.samples(trace));
    }

    @Test
    void noResourceModelAndACallOfOneNanosecond() throws IOException {
        Trace trace = open(
                "tiny",
                "#Paraver (01/02/26 at 10:30):20_ns:0:1:1(1:1)\n2:0:1:1:1:7:60000019:1\n2:0:1:1:1:8:60000019:0\n",
                PCF);
        assertEquals(List.of("0 solve 7-8"), Describe.calls(trace));
    }

    @Test
    void severalApplicationsCountOnAndTimesAreMicrosecondsByDefault() throws IOException {
        Trace trace = open(
                "two",
                "#Paraver (01/02/26 at 10:30):3:2:2:2(2:1,0:1),1:1(1:2),1\n"
                        + "3:1:1:1:2:1:1:1:2:1:1:2:3:8:0\n1:1:2:2:1:0:1:1\n",
                "");
        assertEquals(List.of(3, 3), List.of(trace.ranks(), trace.locations().threads()));
        assertEquals(List.of("0@1000>2@3000"), Describe.messages(trace));
        assertEquals(Map.of("undefined-reference", 1L, "missing-labels", 1L), Describe.damage(trace));
    }

    @Test
    void idsBeyondSixteenBitsAndOneWarningForManyErrors() throws IOException {
        String tasks = String.join(",", Collections.nCopies(70_000, "1:1"));
        Trace trace = open(
                "wide",
                "#Paraver (01/02/26 at 10:30):9_ns:0:1:70000(" + tasks + ")\n1:108851:1:70000:1:0:9:1\n"
                        + "1:x\n".repeat(500),
                "");
        assertEquals(List.of("69999 Running 0-9"), Describe.calls(trace));
        assertEquals(
                List.of(
                        new Damage(Damage.Kind.UNREADABLE_RECORD, 500, "wide.prv:3"),
                        new Damage(Damage.Kind.MISSING_LABELS, 1, "wide.pcf")),
                trace.summary().damage());
    }

    @Test
    void aTraceThatWasCutOutBeginsAndEndsInCallsAndOneThatWasKilledIsDamaged() throws IOException {
        String calls = "2:1:1:1:1:0:50000001:0\n2:1:1:1:1:5:50000001:1\n";
        assertEquals(Map.of(), Describe.damage(open("chop", HEADER + "#2026:CUTTER:ORIGINAL\n" + calls, PCF)));
        assertEquals(
                Map.of("cut-short", 1L, "unbalanced-leave", 1L, "unclosed-call", 1L),
                Describe.damage(open("killed", HEADER + calls + "3:1:1:1:1:5", PCF)));
    }

    @Test
    void recordsThatStopLongBeforeTheHeadersEndAreACut() throws IOException {
        Trace trace = open("half", HEADER.replace(":5_ns", ":100_ns") + BODY, PCF);
        assertEquals(
                List.of(new Damage(Damage.Kind.CUT_SHORT, 1, "half.prv:13, at 50 ns of the header's 100 ns")),
                trace.summary().damage());
    }

    @Test
    void aClaimOfTooManyThreadsIsRefused() {
        String message = assertThrows(
                        TraceException.class,
                        () -> open("claim", "#Paraver (01/02/26 at 10:30):9:0:1:1(999999999:1)\n", ""))
                .getMessage();
        assertEquals("claim.prv:1: a task has no number of threads, or they exceed 4,194,304", message);
    }

    @Test
    void extraesRecordingHasItsPatternsWithFunctionsAndLines() throws IOException {
        Run run = sandbox.analyse(sandbox.open(Inputs.fixture("patterns-nonblocking-extrae-16.tar.xz")));
        assertEquals(
                List.of(
                        "Offset +3 x3",
                        "Offset +1, groups of 4 x3",
                        "Ring +3 x3",
                        "Ring +1, groups of 4 x3",
                        "Exchange 2 x3"),
                Describe.patterns(run));
        assertEquals(
                "grouped_ring · patterns.c:125", run.patterns().all().get(3).sourceLabel());
    }
}
