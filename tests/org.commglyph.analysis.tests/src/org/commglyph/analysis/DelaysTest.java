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
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.CriticalPath;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.analysis.delays.Straggler;
import org.commglyph.analysis.findings.Verdict;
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
        return sandbox.delays(run);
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
                Verdict.of(delays).findings().stream()
                        .limit(1)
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
        assertFactors(
                delays.efficiency(delays.accounts(40, 80, Progress.NONE).orElseThrow(), Progress.NONE)
                        .orElseThrow(),
                15 / 20.0,
                20 / 30.0,
                30 / 40.0);
        assertEquals(Optional.empty(), delays.accounts(200, 250, Progress.NONE));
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
            late.add(of(program).stragglers().stream().map(Straggler::rank).toList());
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
        Trace recorded = run.trace().asRecorded();
        Delays asRecorded = sandbox.delays(sandbox.analyse(recorded));

        assertEquals(-990, run.trace().clocks().offsets()[1]);
        assertEquals(40 + 109, corrected.totals().orElseThrow().total());
        // As recorded, rank 0 seems to wait its whole call.
        assertEquals(
                List.of(false, false, 109L),
                List.of(
                        recorded.clocks().agree(),
                        recorded.clocks().areCorrected(),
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
    void aStretchWithTracingDisabledIsNoUsefulTimeAndNoPartOfTheRunAtItsEnds() throws IOException {
        Timed program = new Timed(2).init();
        IntStream.range(0, 2).forEach(rank -> program.call(rank, "Tracing Disabled", 5, 1000));
        program.collective("MPI_Barrier", -1, 1050, 1100, 1100, 1100);
        IntStream.range(0, 2).forEach(rank -> program.call(rank, "Tracing Disabled", 1100, 2000));
        Delays delays = of(program);
        assertFactors(delays.efficiency().orElseThrow(), 0.75, 1, 1);
        assertEquals(List.of(), delays.limits());

        delays = of(program.collective("MPI_Barrier", -1, 2000, 2000, 2000, 2000));
        assertFactors(delays.efficiency().orElseThrow(), 0.75, 1, 1);
        assertEquals(2 * 900, delays.accounts().orElseThrow().of(Account.TRACER));
    }

    @Test
    void aChareThatQueuesBehindASlowOneIsNoOrigin() throws IOException {
        Run chares = sandbox.analyse(sandbox.openByChare(Inputs.fixture("ringshift-projections-8.tar.xz")));
        assertEquals(
                List.of("Worker[21]"),
                sandbox.delays(chares).origins().stream()
                        .limit(5)
                        .map(origin -> chares.trace().nameOf(origin.rank()))
                        .distinct()
                        .toList());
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
