package org.commglyph.analysis;

import static org.commglyph.testing.Otf2Text.call;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.CriticalPath;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Efficiency;
import org.commglyph.analysis.findings.Finding;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Otf2Text;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of call that can block, in programs whose accounts can be worked out by hand. Times are microseconds. */
class AccountsTest extends InSandbox {
    private Trace trace;
    private Delays delays;

    /** Such as "computing 300, waiting 100": the accounts that have any time. */
    private String of(Otf2Text program) throws IOException {
        trace = program.open(sandbox);
        delays = sandbox.delays(sandbox.analyse(trace));
        Accounts accounts = delays.accounts().orElseThrow();
        return Account.ALL.stream()
                .filter(account -> accounts.of(account) > 0)
                .map(account -> account.id() + " " + accounts.of(account) / 1000)
                .collect(Collectors.joining(", "));
    }

    private Efficiency efficiency() {
        return delays.efficiency().orElseThrow();
    }

    private Finding first() {
        return Verdict.of(delays).findings().get(0);
    }

    private static String end(long time) {
        return call("MPI_Finalize", time, time);
    }

    private static String send(long time, int to) {
        return call("MPI_Send", time, time, time + " send " + to + " 0 1 8");
    }

    private static String collective(String name, int operation, int root, long start, long end) {
        return call(name, start, end, start + " cbegin", end + " cend " + operation + " 0 " + root + " 8 8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"MPI_Probe", "MPI_Mprobe"})
    void aProbeWaitsForTheMessageThatIsReceivedAfterIt(String probe) throws IOException {
        assertEquals(
                "computing 1010, waiting 1000, moving-data 5, polling 3, runtime 2",
                of(new Otf2Text(2)
                        .rank(0, send(1000, 1), end(1010))
                        .rank(
                                1,
                                call(probe, 0, 1003),
                                call("MPI_Get_count", 1003, 1005),
                                call("MPI_Recv", 1005, 1010, "1010 recv 0 0 1 8"),
                                end(1010))));
    }

    @Test
    void probesThatAllComeBeforeTheirReceivesEachWaitForTheirOwnMessage() throws IOException {
        of(new Otf2Text(3)
                .rank(
                        0,
                        call("MPI_Probe", 0, 101),
                        call("MPI_Probe", 101, 301),
                        call("MPI_Recv", 301, 302, "302 recv 1 0 1 8"),
                        call("MPI_Recv", 302, 303, "303 recv 2 0 1 8"))
                .rank(1, send(100, 0))
                .rank(2, send(300, 0)));
        assertEquals(
                List.of("2: 199000", "1: 100000"),
                delays.totals().orElseThrow().byCause.stream()
                        .map(each -> each.of() + ": " + each.nanos())
                        .toList());
    }

    private static Otf2Text polling(int every, String between) {
        String tests = IntStream.range(0, 10_000 / every)
                .mapToObj(turn -> call("MPI_Test", turn * every, turn * every + 1)
                        + (between.isEmpty() ? "" : call(between, turn * every + 1, (turn + 1) * every)))
                .collect(Collectors.joining());
        return new Otf2Text(2)
                .rank(0, send(10_000, 1), end(10_000))
                .rank(
                        1,
                        call("MPI_Irecv", 0, 0, "0 post 7"),
                        tests,
                        call("MPI_Test", 10_000, 10_000, "10000 irecv 0 0 1 8 7"),
                        end(10_000));
    }

    @ParameterizedTest
    @CsvSource({"5, ''", "50, ''", "1000, usleep"})
    void aLoopOfTestsPollsAlsoBetweenThemAndIsOffTheCriticalPath(int every, String between) throws IOException {
        assertEquals("computing 10000, polling 10000", of(polling(every, between)));
        assertEquals(
                List.of(0.5, 1.0, false),
                List.of(
                        efficiency().parallel(),
                        efficiency().transfer(),
                        efficiency().isUpperBound()));
        assertEquals(
                List.of(0),
                delays.criticalPath().orElseThrow().ranks().stream()
                        .map(CriticalPath.RankShare::rank)
                        .toList());
        assertTrue(Verdict.of(delays).findings().stream()
                .anyMatch(each ->
                        each.type() == Finding.Type.POLLING && each.text().contains("by rank 0")));
    }

    @Test
    void workBetweenTestsIsComputingAndIsDoubtedOnlyIfNoFunctionDoesIt() throws IOException {
        assertEquals("computing 19800, polling 200", of(polling(50, "solve")));
        assertFalse(efficiency().isUpperBound());
        assertEquals("computing 19990, polling 10", of(polling(1000, "")));
        assertTrue(efficiency().isUpperBound());
    }

    @ParameterizedTest
    @CsvSource({"MPI_Gather, 2", "MPI_Gatherv_c, 3", "MPI_Reduce, 12", "MPI_Scatter, 4", "MPI_Bcast, 1"})
    void ranksWaitForALateRootWhoseWorkIsNamed(String name, int operation) throws IOException {
        assertEquals(
                "computing 1000, waiting 3000, moving-data 40",
                of(new Otf2Text(4)
                        .each(rank -> (rank == 2 ? call("write_output", 0, 1000) : "")
                                + collective(name, operation, 2, rank == 2 ? 1000 : 0, 1010)
                                + end(1010))));
        assertEquals(3_000_000, delays.accounts().orElseThrow().waitingFor(2));
        assertEquals(1000 / 1010.0, efficiency().transfer(), 1e-9);
        Verdict.of(delays).findings().forEach(each -> assertTrue(each.text().contains("in write_output"), each.text()));
    }

    @Test
    void aBroadcastWaitsForALateForwarderButNotForOneThatMerelyComesDuringItsTransfer() throws IOException {
        // Rank 1 gets the data at 1,005, and passes it to rank 2.
        long[][] forwarded = {{0, 5}, {1000, 1010}, {0, 1010}};
        of(new Otf2Text(3).each(rank -> collective("MPI_Bcast", 1, 0, forwarded[rank][0], forwarded[rank][1])));
        assertEquals(1_000_000, delays.accounts().orElseThrow().waitingFor(1));

        long[][] direct = {{0, 5}, {600, 1600}, {0, 1000}};
        of(new Otf2Text(3).each(rank -> collective("MPI_Bcast", 1, 0, direct[rank][0], direct[rank][1])));
        assertEquals(0, delays.totals().orElseThrow().total());
    }

    /** Twice, another rank comes 100 late, and the call then takes 10. */
    @ParameterizedTest
    @CsvSource({
        "MPI_Neighbor_alltoallv, moving-data", "MPI_Win_fence, moving-data", "MPI_Allreduce(), moving-data",
        "MPI_File_write_at_all, moving-data", "MPI_Sendrecv, moving-data", "MPI_Comm_split, runtime",
        "MPI_Win_create, runtime", "MPI_Allreduce_init, runtime"
    })
    void aCollectiveCallWithNoRecordWaitsForTheLast(String name, String rest) throws IOException {
        assertEquals(
                "computing 200, waiting 400, " + rest + " 60",
                of(new Otf2Text(3)
                        .each(rank -> call(name, rank == 0 ? 100 : 0, 110)
                                + call(name, rank == 1 ? 210 : 110, 220)
                                + end(220))));
        assertTrue(efficiency().transfer() > 0.9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"MPI_Start", "MPI_Isendrecv", "MPI_Iallreduce", "MPI_Ineighbor_allgather", "MPI_Comm_idup"})
    void aRequestWithNoRecordIsWaitedForInTheNextWait(String begin) throws IOException {
        assertEquals(
                "computing 100, waiting 200, moving-data 30",
                of(new Otf2Text(3)
                        .each(rank -> call(begin, rank == 1 ? 100 : 0, rank == 1 ? 100 : 0)
                                + call("MPI_Wait", rank == 1 ? 100 : 0, 110)
                                + end(110))));
    }

    @Test
    void aPartitionedReceiveWaitsForTheLastPart() throws IOException {
        assertEquals(
                "computing 300, waiting 300, moving-data 20",
                of(new Otf2Text(2)
                        .rank(
                                0,
                                call("MPI_Start", 0, 0),
                                call("MPI_Pready", 100, 100),
                                call("MPI_Pready", 300, 300),
                                call("MPI_Wait", 300, 310),
                                end(310))
                        .rank(1, call("MPI_Start", 0, 0), call("MPI_Wait", 0, 310), end(310))));
        assertEquals(300_000, delays.accounts().orElseThrow().inferred());
    }

    @Test
    void anAccessWaitsForItsTargetToPostOrToComeIntoMpi() throws IOException {
        assertEquals(
                "computing 355, waiting 350, moving-data 15",
                of(new Otf2Text(2)
                        .rank(0, call("MPI_Win_start", 0, 305), call("MPI_Win_complete", 355, 360), end(360))
                        .rank(1, call("MPI_Win_post", 300, 300), call("MPI_Win_wait", 305, 360), end(360))));
        of(new Otf2Text(2)
                .rank(
                        0,
                        call("MPI_Put", 0, 1, "0 put 1 8"),
                        call("MPI_Win_unlock", 1, 505),
                        collective("MPI_Barrier", 0, -1, 505, 506))
                .rank(1, collective("MPI_Barrier", 0, -1, 501, 506)));
        assertEquals(500_000, delays.accounts().orElseThrow().waitingFor(1));
    }

    @Test
    void onAnInterCommunicatorARankWaitsOnlyForTheOtherSide() throws IOException {
        long[][] times = {{0, 101}, {500, 501}, {100, 501}, {100, 501}};
        of(new Otf2Text(4, "inter 1 0,1 2,3")
                .each(rank ->
                        call("MPI_Barrier", times[rank][0], times[rank][1], times[rank][1] + " cend 0 1 -1 0 0")));
        assertEquals(100_000 + 2 * 400_000, delays.totals().orElseThrow().total());
        assertTrue(trace.clocks().agree());
    }

    @Test
    void anUnknownCallIsNeitherComputingNorTheNetworksFault() throws IOException {
        assertEquals(
                "computing 200, unexplained 1800",
                of(new Otf2Text(2)
                        .each(rank -> call("MPI_Frobnicate", 100, 1000)
                                + collective("MPI_Barrier", 0, -1, 1000, 1000)
                                + end(1000))));
        assertEquals(
                List.of(0.1, 1.0), List.of(efficiency().parallel(), efficiency().transfer()));
        assertEquals(Finding.Type.UNEXPLAINED, first().type());
    }

    @Test
    void aRegionIsWhatItsParadigmSaysAndNotWhatItsNameSuggests() throws IOException {
        assertEquals(
                "computing 1200, runtime 800",
                of(new Otf2Text(2)
                        .each(rank -> call("mpi_solver_", 0, 200)
                                + call("Scheduling", 200, 400)
                                + call("Idle", 400, 600)
                                + call("!$omp implicit barrier @a.c:9", 600, 1000)
                                + collective("MPI_Barrier", 0, -1, 1000, 1000)
                                + end(1000))));
    }

    @Test
    void theLargestLossIsAFindingAlsoIfItIsTheTransfer() throws IOException {
        of(new Otf2Text(2).each(rank -> collective("MPI_Scatter", 4, 0, 9700, 10_000) + end(10_000)));
        assertEquals("MPI_Scatter takes 300 µs (3.0% of the run) besides any waiting, for 8 B.", first().text());
    }

    /** Rank 0 pauses for 5,000 before it sends, and ranks 1 and 2 pass its message on. Rank 1 waits 100 in any case. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "100 flush 5100;5200 E MPI_Send;5200 send 1 0 1 8",
                "100 off;5100 on;5200 E MPI_Send;5200 send 1 0 1 8",
                "200 flush 5200;200 E MPI_Send;5200 send 1 0 1 8"
            })
    void aPauseOfTheTracerAndTheWaitingThatItCausesAreTheTracers(String pausedSend) throws IOException {
        String start = collective("MPI_Barrier", 0, -1, 0, 0);
        assertEquals(
                "computing 500, waiting 400, tracer 15000",
                of(new Otf2Text(3)
                        .rank(0, start, pausedSend, "5200 L MPI_Send", end(5200))
                        .rank(1, start, call("MPI_Recv", 100, 5200, "5200 recv 0 0 1 8"), send(5300, 2), end(5300))
                        .rank(2, start, call("MPI_Recv", 100, 5300, "5300 recv 1 0 1 8"), end(5300))));
        assertEquals(
                List.of(300_000L, 1.0),
                List.of(efficiency().length(), efficiency().transfer()));
        assertEquals(Finding.Type.TRACER, first().type());
        assertTrue(delays.origins().stream().allMatch(origin -> origin.delay() <= 100_000));
    }

    @Test
    void aChainOfSendrecvsIsSerialised() throws IOException {
        of(new Otf2Text(8)
                .each(rank -> IntStream.range(0, 3)
                                .mapToObj(turn -> {
                                    long start = 1000L * turn + 100;
                                    long through = start + 100L * rank;
                                    return (rank == 0
                                                    ? ""
                                                    : call(
                                                            "MPI_Sendrecv",
                                                            start,
                                                            through,
                                                            start + " send " + (rank - 1) + " 0 1 8",
                                                            through + " recv " + (rank - 1) + " 0 1 8"))
                                            + (rank == 7
                                                    ? ""
                                                    : call(
                                                            "MPI_Sendrecv",
                                                            through,
                                                            through + 100,
                                                            through + " send " + (rank + 1) + " 0 1 8",
                                                            through + 100 + " recv " + (rank + 1) + " 0 1 8"));
                                })
                                .collect(Collectors.joining())
                        + end(3000)));
        assertTrue(
                Verdict.of(delays).findings().stream().anyMatch(each -> each.type() == Finding.Type.SERIALISED),
                Verdict.of(delays).findings().stream()
                        .map(Finding::text)
                        .toList()
                        .toString());
    }

    @Test
    void processorsThatIdleWhileAnotherFlushesDoSoForTheTracer() throws IOException {
        Path folder = sandbox.recording("charm-flush");
        for (Trace rows : List.of(sandbox.open(folder), sandbox.openByChare(folder))) {
            Accounts accounts = sandbox.delays(sandbox.analyse(rows)).accounts().orElseThrow();
            assertEquals(20_000_000, accounts.of(Account.COMPUTING));
            assertEquals(200e6, accounts.of(Account.TRACER), 5e6);
        }
    }

    @Test
    void aSendThatEndsAsItsReceiverComesBackToMpiHasWaitedForThat() throws IOException {
        assertEquals(
                "computing 5000, waiting 5000, moving-data 200",
                of(new Otf2Text(2)
                        .rank(0, call("MPI_Send", 0, 5100, "0 send 1 0 1 1000000"), end(5100))
                        .rank(
                                1,
                                call("MPI_Irecv", 0, 0, "0 post 7"),
                                call("MPI_Wait", 5000, 5100, "5100 irecv 0 0 1 1000000 7"),
                                end(5100))));
    }

    @Test
    void ranksThatSendToEachOtherAtOnceMoveData() throws IOException {
        assertEquals(
                "moving-data 10200",
                of(new Otf2Text(2)
                        .each(rank -> call("MPI_Irecv", 0, 0, "0 post 7")
                                + call("MPI_Send", 0, 5000 + 50 * rank, "0 send " + (1 - rank) + " 0 1 1000000")
                                + call(
                                        "MPI_Wait",
                                        5000 + 50 * rank,
                                        5100,
                                        "5100 irecv " + (1 - rank) + " 0 1 1000000 7")
                                + end(5100))));
    }

    @Test
    void aBarrierThatARankHasNotReachedWhenTheRunIsKilledIsWaiting() throws IOException {
        assertEquals(
                "computing 5000, waiting 10000",
                of(new Otf2Text(3).each(rank -> call(rank == 0 ? "solve" : "MPI_Barrier", 0, 5000))));
        assertEquals(Optional.empty(), delays.hang());
    }

    /** Ten turns of 1 ms. Rank 1 records nothing of turns 2 to 4, and rank 2 is 300 µs late in the last four. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRankThatStopsRecordingForAWhileIsInStepAfterwards(boolean reduces) throws IOException {
        of(new Otf2Text(3)
                .each(rank -> IntStream.range(0, 10)
                                .mapToObj(turn -> {
                                    long at = 1000L * turn + (rank == 2 && turn >= 6 ? 800 : 500);
                                    long end = 1000L * turn + 900;
                                    if (rank == 1 && turn >= 2 && turn <= 4) {
                                        return turn == 2 ? "2000 off;5000 on;" : "";
                                    }
                                    return reduces
                                            ? collective("MPI_Allreduce", 11, -1, at, end)
                                            : send(at, (rank + 1) % 3)
                                                    + call(
                                                            "MPI_Recv",
                                                            at,
                                                            end,
                                                            end + " recv " + (rank + 2) % 3 + " 0 1 8");
                                })
                                .collect(Collectors.joining())
                        + end(10_000)));
        assertEquals(
                List.of("2: " + (reduces ? 2_400_000 : 1_200_000)),
                delays.totals().orElseThrow().byCause.stream()
                        .map(each -> each.of() + ": " + each.nanos())
                        .toList());
        assertTrue(trace.clocks().agree());
    }

    /** Rank 2's clock is 50 ms behind, and all come at once. */
    @ParameterizedTest
    @CsvSource({"MPI_Bcast, 1, 0", "MPI_Reduce, 12, 2", "MPI_Allgatherv, 7, -1"})
    void aRankThatHasDataBeforeItIsPutInHasAWrongClock(String name, int operation, int root) throws IOException {
        of(new Otf2Text(3).each(rank -> {
            long at = rank == 2 ? 50_000 : 100_000;
            return collective(name, operation, root, at, at + 10) + end(at + 10);
        }));
        assertEquals(50e6, trace.clocks().offsets()[2], 20e3);
    }
}
