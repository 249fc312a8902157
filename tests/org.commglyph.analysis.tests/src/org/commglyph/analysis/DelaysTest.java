package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.CriticalPath;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.analysis.delays.Waits;
import org.commglyph.analysis.steps.StepTimes;
import org.commglyph.formats.TraceSource;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Sandbox;
import org.commglyph.testing.Timed;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class DelaysTest extends InSandbox {
    private Run run;

    private Delays of(Sandbox.Events program) throws IOException {
        run = sandbox.analyse(sandbox.build(program));
        return sandbox.delays(run, true);
    }

    /** "rank<cause kind nanos" for each wait. */
    private List<String> waits(Timed program) throws IOException {
        Waits all = of(program).waits();
        return IntStream.range(0, all.count())
                .mapToObj(all::get)
                .map(wait ->
                        wait.rank() + "<" + wait.causeRank() + " " + wait.kind().id() + " " + wait.nanos())
                .toList();
    }

    @Test
    void aLateSenderIsTheLatestOfAWaitsMessagesAndATestNeverWaits() throws IOException {
        // Rank 0 enters its Waitall at 10. The sends begin at 40 and 70, so it waits 70 - 10, and not 30 + 60.
        // Its Test is open from 90 when the third send begins at 95, and does not count.
        assertEquals(
                List.of("0<2 late-sender 60"),
                waits(new Timed(3)
                        .call(0, "MPI_Irecv", 0, 1)
                        .call(0, "MPI_Irecv", 2, 3)
                        .receive(0, "MPI_Waitall", 10, 80, 1, 2)
                        .call(0, "MPI_Irecv", 85, 86)
                        .receive(0, "MPI_Test", 90, 99, 1)
                        .send(1, "MPI_Send", 40, 41, 0, 8)
                        .send(1, "MPI_Send", 95, 96, 0, 8)
                        .send(2, "MPI_Send", 70, 71, 0, 8)));
    }

    @Test
    void aLateReceiverCountsOnlyWhileTheSendIsOpenAndThereIsNoLateSender() throws IOException {
        // The first send is open from 0 to 50, and its receive is posted at 30: 30 - 0. The second ends before its
        // post.
        // The Isend completes in a Wait from 110, and its Irecv begins at 125: 15.
        // The Waitall from 210 is open at the post at 260 too, but has a late sender at 220: 10.
        assertEquals(
                List.of("0<1 late-receiver 30", "0<1 late-receiver 15", "0<1 late-sender 10"),
                waits(new Timed(2)
                        .send(0, "MPI_Send", 0, 50, 1, 8)
                        .send(0, "MPI_Send", 60, 61, 1, 8)
                        .send(0, "MPI_Isend", 100, 101, 1, 8)
                        .call(0, "MPI_Wait", 110, 140)
                        .call(0, "MPI_Irecv", 190, 191)
                        .send(0, "MPI_Isend", 200, 201, 1, 8)
                        .receive(0, "MPI_Waitall", 210, 270, 1)
                        .receive(1, "MPI_Recv", 30, 55, 0)
                        .receive(1, "MPI_Recv", 70, 71, 0)
                        .call(1, "MPI_Irecv", 125, 126)
                        .receive(1, "MPI_Wait", 150, 151, 0)
                        .send(1, "MPI_Send", 220, 221, 0, 8)
                        .receive(1, "MPI_Recv", 260, 265, 0)));
    }

    @Test
    void eachKindOfCollectiveWaitsForItsOwnRank() throws IOException {
        // The ranks enter at 10, 30 and 60. All wait for the last at a barrier and at N x N: 50 and 30.
        assertEquals(
                List.of("0<2 wait-at-barrier 50", "1<2 wait-at-barrier 30"),
                waits(new Timed(3).collective("MPI_Barrier", -1, 10, 65, 30, 65, 60, 65)));
        assertEquals(
                List.of("0<2 wait-at-nxn 50", "1<2 wait-at-nxn 30"),
                waits(new Timed(3).collective("MPI_Allreduce", -1, 10, 65, 30, 65, 60, 65)));
        // Only rank 0 is before the root of a broadcast: 30 - 10. The root of a reduction waits for the last: 60 - 10.
        assertEquals(
                List.of("0<1 late-broadcast 20"),
                waits(new Timed(3).collective("MPI_Bcast", 1, 10, 35, 30, 35, 60, 65)));
        assertEquals(
                List.of("0<2 early-reduce 50"),
                waits(new Timed(3).collective("MPI_Reduce", 0, 10, 65, 30, 31, 60, 61)));
        // With no root, ranks 0 and 1 are in the call together, and rank 2 is not.
        assertEquals(
                List.of("0<1 wait-at-rooted 20"),
                waits(new Timed(3).collective("MPI_Bcast", -1, 10, 35, 30, 35, 60, 65)));
    }

    @Test
    void ranksThatLeaveACollectiveEarlyDoNotHideTheWaitOfTheOthers() throws IOException {
        // A reduction with no recorded root: rank 0 stays until the last has come, and the others leave at once.
        assertEquals(
                List.of("0<3 wait-at-rooted 80"),
                waits(new Timed(4).collective("MPI_Reduce", -1, 10, 95, 30, 30, 60, 60, 90, 90)));
        assertEquals(
                List.of("2<1 early-scan 70"), waits(new Timed(3).collective("MPI_Scan", -1, 10, 10, 90, 91, 20, 92)));
        // Rank 0 waits for rank 1, which stays on for rank 2.
        assertEquals(
                List.of("0<1 wait-at-nxn 70", "1<2 wait-at-nxn 5"),
                waits(new Timed(3).collective("MPI_Allgatherv", -1, 10, 82, 80, 90, 85, 90)));
        // Two teams in one call. Rank 1 comes while ranks 0 and 2 meet, and waits for rank 3.
        assertEquals(
                List.of("0<2 wait-at-nxn 4", "1<3 wait-at-nxn 78"),
                waits(new Timed(4).collective("MPI_Allgatherv", -1, 10, 16, 12, 95, 14, 16, 90, 95)));
    }

    /** The ranks begin at 10, 30 and 60. */
    private static Timed begun(String name, int root) {
        return new Timed(3).init().collective(name, root, 10, 11, 30, 31, 60, 61);
    }

    @Test
    void aNonBlockingCollectiveWaitsInTheCallThatCompletesIt() throws IOException {
        // Rank 0 waits from 20. Rank 1 works until 70, and so hides the last rank's lateness.
        long[] ends = {20, 80, 70, 80, 62, 80};
        assertEquals(
                List.of("0<2 wait-at-nxn 40"), waits(begun("MPI_Iallreduce", -1).completion("MPI_Wait", ends)));
        assertEquals(
                List.of("0<2 wait-at-barrier 40"),
                waits(begun("MPI_Ibarrier", -1).completion("MPI_Waitall", ends)));
        assertEquals(
                List.of("0<2 wait-at-nxn 40"), waits(begun("MPI_Ialltoallv", -1).completion("MPI_Wait", ends)));
        assertEquals(
                List.of("0<1 late-broadcast 10"), waits(begun("MPI_Ibcast", 1).completion("MPI_Wait", ends)));
        assertEquals(
                List.of("0<2 early-reduce 40"), waits(begun("MPI_Ireduce", 0).completion("MPI_Wait", ends)));
        assertEquals(List.of(), waits(begun("MPI_Iallreduce", -1).completion("MPI_Test", ends)));
    }

    @Test
    void theReplayAndThePathFollowANonBlockingCollective() throws IOException {
        Delays delays = of(begun("MPI_Iallreduce", -1)
                .completion("MPI_Wait", 20, 80, 70, 80, 62, 80)
                .call(0, "use", 80, 120));
        // Rank 0 can go on once rank 2 has begun, at 60, and then works for 40.
        assertEquals(100, delays.efficiency().orElseThrow().ideal());
        assertEquals(
                List.of("2 0-60", "0 60-120"),
                delays.criticalPath().orElseThrow().segments().stream()
                        .map(each -> each.rank() + " " + each.from() + "-" + each.to())
                        .toList());
        assertEquals(List.of(true, List.of()), List.of(delays.clocks().agree(), delays.limits()));
        assertEquals(
                List.of("Some non-blocking collectives have no recorded end, and waiting for them is not counted."),
                of(begun("MPI_Iallreduce", -1).collective("MPI_Barrier", -1, 70, 80, 70, 80, 70, 80))
                        .limits());
    }

    /** Two turns of a ring on three ranks. In the first, rank 1 sends at 110 instead of 10. */
    private static Timed lateRing() {
        Timed ring = new Timed(3).init().collective("MPI_Barrier", -1, 0, 1, 0, 1, 0, 1);
        long[][] times = {{10, 20, 30, 130}, {110, 120, 130, 140}, {10, 120, 130, 140}};
        for (int rank = 0; rank < 3; rank++) {
            for (int turn = 0; turn < 4; turn += 2) {
                long send = times[rank][turn];
                ring.send(rank, "MPI_Send", send, send + 1, (rank + 1) % 3, 8)
                        .receive(
                                rank,
                                "MPI_Recv",
                                send + 1,
                                times[rank][turn + 1] + (rank == 0 ? 5 * turn : 0),
                                (rank + 2) % 3);
            }
        }
        return ring;
    }

    @Test
    void latenessIsFromTheFirstOfAStepAndItsDifferentialFromTheCauses() throws IOException {
        Delays delays = of(lateRing());
        // Steps 1 to 4 end at 11, 20, 31, 140 on rank 0; at 111, 120, 131, 140 on rank 1; and at 11, 120, 131, 140 on
        // rank 2.
        // Rank 2's lateness of 100 on step 2 is that of the send that it receives, so only rank 1's first is new.
        assertArrayEquals(
                new long[] {0, 0, 0, 0, 0, 0, 100, 100, 100, 0, 0, 0, 100, 100, 0},
                IntStream.range(0, 15).mapToLong(delays.lateness()::of).toArray());
        assertArrayEquals(
                new int[] {6},
                IntStream.range(0, 15)
                        .filter(each -> delays.lateness().differential(each) > 0)
                        .toArray());
        assertEquals(
                List.of("1 1 100"),
                delays.origins().stream()
                        .map(each -> each.rank() + " " + each.step() + " " + each.delay())
                        .toList());
        // Rank 2 waits 110 - 11 for rank 1, and rank 0 waits 130 - 31 for rank 2.
        assertEquals(
                List.of("198 Rank 1 starts a 100 ns delay in iteration 0, before test.c:8; it reaches 2 ranks."),
                delays.findings().stream()
                        .map(each -> each.cost() + " " + each.text())
                        .toList());
    }

    @Test
    void aRankThatComesLateToACollectiveIsAnOriginThoughAllLeaveTogether() throws IOException {
        Delays delays = of(new Timed(3)
                .collective("MPI_Barrier", -1, 0, 1, 0, 1, 0, 1)
                .collective("MPI_Allreduce", -1, 10, 95, 90, 95, 10, 95));
        assertEquals(
                List.of("1 80"),
                delays.origins().stream()
                        .map(each -> each.rank() + " " + each.delay())
                        .toList());
    }

    /** Rank 0 works for 60 and sends. Rank 1 works for 20, receives from 20 to 70, and works for 30. */
    private static Timed handOver(long bytes) {
        return new Timed(2)
                .init()
                .call(0, "make", 0, 60)
                .send(0, "MPI_Send", 60, 65, 1, bytes)
                .call(0, "MPI_Finalize", 65, 300)
                .call(1, "make", 0, 20)
                .receive(1, "MPI_Recv", 20, 70, 0)
                .call(1, "use", 70, 100)
                .call(1, "MPI_Finalize", 100, 300);
    }

    @Test
    void theCriticalPathChangesRankAtAWaitAndItsImbalanceIsBeyondTheMean() throws IOException {
        CriticalPath path = of(handOver(8)).criticalPath().orElseThrow();
        // Back from 100 on rank 1 to the end of its wait at 60, and then rank 0. Means: make (60 + 20) / 2, use 30 / 2,
        // Recv 50 / 2.
        assertEquals(
                List.of("0 0-60", "1 60-100"),
                path.segments().stream()
                        .map(each -> each.rank() + " " + each.from() + "-" + each.to())
                        .toList());
        assertEquals(
                List.of("make 60 20", "use 30 15", "MPI_Recv 10 0"),
                path.functions().stream()
                        .map(each -> each.function().name() + " " + each.nanos() + " " + each.imbalance())
                        .toList());
    }

    private static void assertFactors(Efficiency found, double balance, double serialisation, double transfer) {
        assertArrayEquals(
                new double[] {balance, serialisation, transfer},
                new double[] {found.loadBalance(), found.serialisation(), found.transfer()},
                1e-9);
    }

    @Test
    void efficienciesComeFromAReplayOnAnIdealNetwork() throws IOException {
        Delays delays = of(handOver(8));
        // Useful: 60 and 50 of 100. Ideally rank 1 has the message at 60 and ends at 90.
        assertFactors(delays.efficiency().orElseThrow(), 55 / 60.0, 60 / 90.0, 90 / 100.0);
        // From 40 to 80, useful: 20 and 10. Ideally rank 1 has the message after 20, and ends after 30.
        assertFactors(delays.efficiency(40, 80, Progress.NONE).orElseThrow(), 15 / 20.0, 20 / 30.0, 30 / 40.0);
        assertEquals(Optional.empty(), delays.efficiency(200, 250, Progress.NONE));
    }

    /** Rank 0 works until 100, 1 waits for it and 2 for 1. Rank 2 then works until 400, while 3 waits from 90 on. */
    @Test
    void aWaitIsFollowedToTheRankThatDoesNotWait() throws IOException {
        Waits waits = of(new Timed(4)
                        .init()
                        .send(0, "MPI_Send", 100, 101, 1, 8)
                        .receive(1, "MPI_Recv", 5, 102, 0)
                        .send(1, "MPI_Send", 103, 104, 2, 8)
                        .receive(2, "MPI_Recv", 10, 105, 1)
                        .send(2, "MPI_Send", 400, 401, 3, 8)
                        .receive(3, "MPI_Recv", 90, 402, 2))
                .waits();
        assertEquals(
                List.of("0 0", "1 0", "2 2"),
                IntStream.range(0, waits.count())
                        .mapToObj(waits::get)
                        .map(wait -> wait.causeRank() + " " + waits.originOf(wait))
                        .toList());
    }

    @Test
    void aSmallSynchronousSendWaitsForItsReceiveInTheReplay() throws IOException {
        List<Long> ideals = new ArrayList<>();
        for (String name : List.of("MPI_Isend", "MPI_Issend")) {
            Timed program = new Timed(2)
                    .init()
                    .send(0, name, 0, 1, 1, 8)
                    .call(0, "MPI_Wait", 1, 55)
                    .call(0, "work", 55, 100)
                    .receive(1, "MPI_Recv", 50, 55, 0);
            ideals.add(of(program).efficiency().orElseThrow().ideal());
        }
        assertEquals(List.of(50L, 50 + 45L), ideals);
    }

    /** Rank 0 takes until 1,000 to its next call: in its second MPI_Waitany, or after it. */
    @Test
    void aRankThatIsBlockedIsNoStraggler() throws IOException {
        List<List<Integer>> late = new ArrayList<>();
        for (long blockedUntil : List.of(999L, 7L)) {
            Timed program = new Timed(6);
            for (int rank = 0; rank < 6; rank++) {
                long next = rank == 0 ? 1000 : 8;
                program.send(rank, "MPI_Isend", 0, 1, (rank + 1) % 6, 8)
                        .send(rank, "MPI_Isend", 2, 3, (rank + 5) % 6, 8)
                        .receive(rank, "MPI_Waitany", 4, 5, (rank + 5) % 6)
                        .receive(rank, "MPI_Waitany", 6, rank == 0 ? blockedUntil : 7, (rank + 1) % 6)
                        .send(rank, "MPI_Send", next, next + 1, (rank + 3) % 6, 8)
                        .receive(rank, "MPI_Recv", next + 2, 1010, (rank + 3) % 6);
            }
            of(program);
            late.add(run.times().stragglers().stream()
                    .map(StepTimes.Straggler::rank)
                    .toList());
        }
        assertEquals(List.of(List.of(), List.of(0)), late);
    }

    @Test
    void onlyALargeSendWaitsForItsReceiveInTheReplay() throws IOException {
        // Rank 0 sends from 0 to 55 and then works for 45. Rank 1 posts at 50. A small send is done at once: max(45,
        // 50).
        LongFunction<Timed> program = bytes -> new Timed(2)
                .init()
                .send(0, "MPI_Send", 0, 55, 1, bytes)
                .call(0, "work", 55, 100)
                .receive(1, "MPI_Recv", 50, 55, 0);
        assertEquals(
                List.of(50L, 50 + 45L),
                List.of(
                        of(program.apply(32_768)).efficiency().orElseThrow().ideal(),
                        of(program.apply(32_769)).efficiency().orElseThrow().ideal()));
    }

    @Test
    void anOffsetIsTheLeastThatMessagesBothWaysAllowAndCanBeLeftOut() throws IOException {
        // Both messages take 10. With rank 1's clock 1,000 ahead they seem to take 1,010 and -990, so its offset is
        // from -1,010 to -990. With the latter, rank 1 waits from 60 to 100, and rank 0 from 101 to 210.
        Timed pingPong = new Timed(2)
                .send(0, "MPI_Send", 100, 101, 1, 8)
                .receive(0, "MPI_Recv", 101, 210, 1)
                .receive(1, "MPI_Recv", 50, 110, 0)
                .send(1, "MPI_Send", 200, 201, 0, 8)
                .skewed(rank -> 1000L * rank);
        Delays corrected = of(pingPong);
        Delays asRecorded = sandbox.delays(run, false);

        assertEquals(-990, corrected.clocks().offset(1));
        assertEquals(40 + 109, corrected.totals().orElseThrow().total());
        // As recorded, rank 0 seems to wait its whole call.
        assertEquals(
                List.of(false, false, 109L),
                List.of(
                        asRecorded.clocks().agree(),
                        asRecorded.clocks().areCorrected(),
                        asRecorded.totals().orElseThrow().total()));
    }

    @Test
    void theRunStartsWhenTheLastRankLeavesInit() throws IOException {
        // Rank 1 leaves MPI_Init at 100 and sends at 130. Of rank 0's wait from 10, the last 30 count.
        Delays delays = of(new Timed(2)
                .call(0, "MPI_Init", 0, 10)
                .receive(0, "MPI_Recv", 10, 140, 1)
                .call(1, "MPI_Init", 0, 100)
                .send(1, "MPI_Send", 130, 135, 0, 8));
        CriticalPath path = delays.criticalPath().orElseThrow();

        assertEquals(List.of(30L, 40L), List.of(delays.totals().orElseThrow().total(), path.length()));
        assertEquals(
                List.of("", "MPI_Recv"),
                path.functions().stream().map(share -> share.function().name()).toList());
        assertTrue(delays.limits().get(0).startsWith("The ranks leave MPI_Init up to 90 ns apart."));
    }

    @Test
    void aChareThatQueuesBehindASlowOneIsNoOrigin() throws IOException {
        Run chares = sandbox.analyse(sandbox.openByChare(Inputs.fixture("ringshift-projections-8.tar.xz")));
        assertEquals(
                List.of("Worker[21]"),
                sandbox.delays(chares, true).origins().stream()
                        .limit(5)
                        .map(origin -> chares.trace().nameOf(origin.rank()))
                        .distinct()
                        .toList());
    }

    @Test
    void clocksThatNoOffsetsFitAreSaidToLeaveAnError() throws IOException {
        Delays delays = of(new Timed(2)
                .send(0, "MPI_Send", 9000, 9001, 1, 8)
                .receive(0, "MPI_Recv", 9001, 9002, 1)
                .receive(1, "MPI_Recv", 0, 10, 0)
                .send(1, "MPI_Send", 5000, 5001, 0, 8));
        // The round trip takes 2 on rank 0, but 4,990 of it on rank 1: each message is 2,494 short, and slack doubles
        // from 1,000.
        assertEquals(4000, delays.clocks().residue());
        assertTrue(delays.clocks().describe().contains("No offsets fit"));
    }

    @Test
    void aTraceThatLacksWhatAMetricNeedsSaysSo() throws IOException {
        Delays delays = of(new Timed(2).call(0, "work", 0, 10).call(1, "work", 0, 20));
        assertEquals(
                List.of(Optional.empty(), Optional.empty(), Optional.empty()),
                List.of(delays.totals(), delays.criticalPath(), delays.efficiency()));
        assertTrue(delays.limits().get(0).endsWith("the trace has no messages and no collectives."));
    }

    @Test
    void requestsCompleteWhereLibotf2SaysThatTheyDo() throws IOException {
        Path anchor = TraceSource.at(sandbox.unpack(Inputs.fixture("patterns-subcomm-scorep-16.tar.xz")))
                .file();
        Trace trace = sandbox.open(anchor);
        List<String> printed =
                Inputs.tool("otf2-print", anchor.toString()).lines().toList();
        Messages messages = trace.messages();
        IntFunction<String> name = call -> trace.function(call).name();

        assertEquals(
                printed.stream()
                        .filter(line -> line.startsWith("MPI_ISEND_COMPLETE"))
                        .count(),
                IntStream.range(0, messages.count())
                        .map(messages::completingCall)
                        .mapToObj(name)
                        .filter("MPI_Waitall"::equals)
                        .count());
        assertEquals(
                printed.stream()
                        .filter(line -> line.startsWith("MPI_IRECV_REQUEST"))
                        .count(),
                IntStream.range(0, messages.count())
                        .map(messages::postingCall)
                        .distinct()
                        .mapToObj(name)
                        .filter("MPI_Irecv"::equals)
                        .count());
    }
}
