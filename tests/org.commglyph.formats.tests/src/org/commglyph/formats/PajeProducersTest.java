package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.Provenance;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;

/** Each producer's habits, in files with the layout of {@link PajeTest#HEADER}. */
class PajeProducersTest extends InSandbox {
    private Trace open(String body) throws IOException {
        String header = PajeTest.HEADER
                .substring(0, PajeTest.HEADER.indexOf("1 Process 0 1"))
                .replace(
                        "% Name string\n%EndEventDef\n%EventDef PajePushState",
                        "% Name string\n% Container string\n%EndEventDef\n%EventDef PajePushState")
                .replace("% Key string\n", "% Key string\n% Value string\n");
        return sandbox.open(sandbox.write("trace", header + body));
    }

    @Test
    void theStatesOfSimGridsReplayAreMpiCallsAndAReceiveHasTheLinkThatFollowsIt() throws IOException {
        String definitions = PajeTest.HEADER.substring(0, PajeTest.HEADER.indexOf("1 Process"));
        Trace trace = sandbox.open(sandbox.write("replay.paje", definitions + """
                1 MPI 0 1
                2 S MPI_STATE
                3 L MPI_LINK
                5 0 a 1 rank-0
                5 0 b 1 rank-1
                6 0 a S smpi_replay_run_init
                7 0 a S
                6 0 a S action_sleep
                7 1 a S
                6 1 a S action_send
                9 1 L a 0_1_0 8
                6 1 b S action_recv
                7 2 a S
                7 2 b S
                10 2 L b 0_1_0
                """));
        assertEquals(
                List.of("MPI_Init", "action_sleep", "MPI_Send", "MPI_Recv"),
                IntStream.range(0, trace.calls().count())
                        .mapToObj(call -> trace.function(call).name())
                        .toList());
        assertEquals(3, trace.actions().call(trace.messages().receive(0)));
    }

    @Test
    void akypueraNumbersRanksByNameAndDrawsCollectivesAsLinks() throws IOException {
        Trace trace = open("""
                #AKY_GIT_VERSION 1
                1 PROCESS 0 P
                3 L LINK
                5 0 b P rank1 0
                5 0 a P rank0 0
                9 1 L a k 1TA 4
                10 2 L b k 1TA
                9 3 L a k PTP 8
                10 4 L b k PTP
                """);
        assertEquals(List.of("0@3000000000>1@4000000000"), Describe.messages(trace));
        assertEquals(
                new Provenance("paje", "Akypuera", "s", "Akypuera"),
                trace.summary().provenance());
    }

    @Test
    void ezTraceWritesMillisecondsThreadsAndSizesInValues() throws IOException {
        Trace trace = open("""
                1 Process 0 CT_Program
                2 ST State
                3 L "MPI point to point communication"
                4 STV_MPI_Send ST Sending
                5 0 P#1 CT_Program P#1 0
                5 0 t CT_Program P#1_T#77 P#1
                5 0 u CT_Program P#1_T#78 P#1
                5 0 v CT_Program P#0_T#5 0
                8 0 t ST Working
                8 0 u ST Working
                6 1.5e-03 t ST STV_MPI_Send
                9 1.5e-03 L t "1 0" "src=1, dest=0, len=800, tag=3"
                7 2e-03 t ST
                10 3e-03 L v "1 0" "src=1, dest=0, len=800, tag=3"
                """);
        assertEquals(List.of("1 MPI_Send 1500-2000"), Describe.calls(trace));
        assertEquals(
                List.of(2, 3, 800L, 3),
                List.of(
                        trace.ranks(),
                        trace.locations().threads(),
                        trace.summary().bytes(),
                        trace.messages().tag(0)));
        assertEquals(Map.of(), Describe.damage(trace));
    }

    @Test
    void starPuHasOneProcessWhoseWorkersAreLanesAndWhoseLastStatesCount() throws IOException {
        Trace trace = open("""
                1 Program 0 P
                1 "Memory Node" P Mn
                1 Thread Mn T
                1 Worker T W
                2 S "Thread State"
                2 WS "Worker State"
                3 L L
                5 0 p P program 0
                5 0 m Mn node p
                5 0 t T CPU0 m
                5 0 w W CPU0 t
                8 2 w WS gemm
                8 1 t S Busy
                9 1 L m k transfer 1
                8 3 t S Idle
                10 4 L m k transfer
                """);
        assertEquals(
                List.of("0 gemm 2000000-4000000", "0 Busy 1000000-3000000", "0 Idle 3000000-4000000"),
                Describe.calls(trace));
        assertEquals(
                List.of(1, 1, 0),
                List.of(
                        trace.ranks(),
                        trace.locations().threads(),
                        trace.messages().count()));
        assertEquals(Map.of(), Describe.damage(trace));
    }

    @Test
    void aPlatformIsKnownAlsoAfterThousandsOfHosts() throws IOException {
        String hosts = IntStream.range(0, 9000)
                .mapToObj(host -> "5 0 h" + host + " H host" + host + " 0\n")
                .collect(Collectors.joining());
        Trace trace = open("1 HOST 0 H\n" + hosts + "3 8 L1-HOST7-LINK9\n9 0 8 h1 0 G\n10 0 8 h2 0 G\n");
        assertEquals(0, trace.messages().count());
    }

    @Test
    void anEventThatWeDoNotKnowIsCounted() throws IOException {
        Trace trace = open(
                "%EventDef PajeTraceFile 77\n% Filename string\n%EndEventDef\n1 P 0 RANK_STATE\n5 0 a RANK_STATE a 0\n"
                        + "77 more.trace\n");
        assertEquals(Map.of("unreadable-record", 1L), Describe.damage(trace));
    }

    @Test
    void simGridsPlatformIsNoCommunication() throws IOException {
        Trace trace = open("1 HOST 0 H\n3 8 0-HOST1-LINK4\n5 0 a H a 0\n5 0 b H b 0\n9 0 8 a 0 G\n10 0 8 b 0 G\n");
        assertEquals(
                List.of("SimGrid", 0),
                List.of(
                        trace.summary().provenance().producer(),
                        trace.messages().count()));
    }
}
