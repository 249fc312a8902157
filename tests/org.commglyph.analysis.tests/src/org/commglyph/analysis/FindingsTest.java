package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.findings.Finding;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.commglyph.testing.Sandbox;
import org.commglyph.testing.Simulation;
import org.commglyph.testing.Timed;
import org.junit.jupiter.api.Test;

class FindingsTest extends InSandbox {
    private Delays of(Sandbox.Events program) throws IOException {
        return sandbox.delays(sandbox.analyse(sandbox.build(program)));
    }

    @Test
    void aChainOfBlockingSendsIsSerialised() throws IOException {
        // Each rank sends to the next before it receives, and only the last receives at once.
        Timed chain = new Timed(8).init();
        for (int rank = 0; rank < 8; rank++) {
            long free = 100L * (7 - rank);
            if (rank < 7) {
                chain.send(rank, "MPI_Send", 0, free, rank + 1, 1 << 20);
            }
            if (rank > 0) {
                chain.receive(rank, "MPI_Recv", free + 1, free + 100, rank - 1);
            }
        }
        assertTrue(Verdict.of(of(chain))
                .findings()
                .get(0)
                .text()
                .startsWith("Offset +1 (test.c:8) is serialised by blocking calls: up to 7 ranks"));
    }

    @Test
    void aWorkersDelayIsBeyondTheUsualWorkAndReachesTheOthersThroughTheMaster() throws IOException {
        // In each of six turns the master hands out work of 100 and collects it. In turn 2, rank 5 needs 5,000 more.
        Timed farm = new Timed(8).init();
        long[] idleSince = new long[8];
        long now = 0;
        for (int turn = 0; turn < 6; turn++) {
            for (int worker = 1; worker < 8; worker++) {
                farm.send(0, "MPI_Send", now, ++now, worker, 8).receive(worker, "MPI_Recv", idleSince[worker], now, 0);
                long done = now + 100 + (turn == 2 && worker == 5 ? 5000 : 0);
                farm.send(worker, "MPI_Send", done, done + 1, 0, 8);
                idleSince[worker] = done + 1;
            }
            for (int worker = 1; worker < 8; worker++) {
                long received = Math.max(now, idleSince[worker]) + 1;
                farm.receive(0, "MPI_Recv", now, received, worker);
                now = received;
            }
        }

        String text = Verdict.of(of(farm)).findings().get(0).text();
        assertTrue(text.startsWith("Rank 5 starts a 5.00 µs delay") && text.endsWith("it reaches 7 ranks."), text);
    }

    @Test
    void theMessagesWithinACollectiveAreNotWrittenByHand() throws IOException {
        for (String caller : List.of("spread", "MPI_Bcast")) {
            Mpi fan = new Mpi(6);
            fan.within(
                    caller,
                    1,
                    () -> IntStream.range(1, 6)
                            .forEach(rank -> fan.send(0, rank, 0, 2).receive(rank, 0, 0, 3)));
            assertEquals(
                    caller.equals("spread"),
                    Verdict.of(of(fan)).findings().stream()
                            .anyMatch(each -> each.type() == Finding.Type.HAND_WRITTEN_COLLECTIVE));
        }
    }

    @Test
    void anImbalanceCountsTheRanksThatAreAboutAsBusyAsTheBusiest() throws IOException {
        // Three of five ranks work long, so none of them is an outlier. The mean is (10 + 1,000 + 990 + 995 + 5) / 5.
        Delays delays = of(
                new Timed(5).init().collective("MPI_Barrier", -1, 10, 1000, 1000, 1000, 990, 1000, 995, 1000, 5, 1000));

        assertEquals(
                List.of("The load is uneven: ranks 1-3 compute for about 1.00 µs against a mean of 600 ns,"
                        + " before MPI_Barrier (test.c:11). The ranks wait 400 ns (40% of the run), most of it there."),
                Verdict.of(delays).findings().stream()
                        .filter(each -> each.type() == Finding.Type.IMBALANCE)
                        .map(Finding::text)
                        .toList());
    }

    @Test
    void anExceptionAndAHandWrittenCollectiveAreFoundAndAHealthyRunHasOnlyItsTransfers() throws IOException {
        Mpi healthy = new Mpi(64);
        IntStream.range(0, 20).forEach(turn -> healthy.phase(1, 64, true, 1).all("MPI_Allreduce", 9));
        assertEquals(
                List.of(Finding.Type.SMALL_MESSAGES, Finding.Type.TRANSFER),
                Verdict.of(of(healthy)).findings().stream().map(Finding::type).toList());

        Mpi odd =
                new Mpi(32).phase(Mpi.Style.NONBLOCKING, rank -> rank == 9 ? Mpi.NOBODY : (rank + 1) % 32, 1, 32, 0, 1);
        IntStream.of(1, 2, 4, 8, 16)
                .forEach(stride -> odd.phase(Mpi.Style.SENDRECV, rank -> rank ^ stride, stride, 2 * stride, 1, 5));
        assertEquals(
                Set.of(
                        "Ring +1 (test.c:1) has 1 exception: rank 9 does not send to 10 (step 0).",
                        "The reduction by butterfly (test.c:5) is a collective written by hand."),
                Verdict.of(of(odd)).findings().stream()
                        .filter(each -> each.type() == Finding.Type.HAND_WRITTEN_COLLECTIVE
                                || each.type() == Finding.Type.EXCEPTION)
                        .map(each -> each.text().replaceFirst(" It takes.*", ""))
                        .collect(Collectors.toSet()));
    }

    /** As where particles fall into an empty box, and a rank sends only once it has some. */
    @Test
    void aPairThatBeginsToTalkLateIsNoException() throws IOException {
        Simulation program = new Simulation(16);
        IntStream.range(0, 60)
                .forEach(step -> program.compute(rank -> 1000)
                        .exchange(
                                1,
                                rank -> rank == 9 && step < 25 ? new int[0] : new int[] {(rank + 1) % 16},
                                (sender, receiver) -> 4096));
        Delays delays = of(program);
        assertEquals(
                25, delays.structure().operations().get(0).patterns().get(0).missing());
        assertEquals(
                List.of(),
                Verdict.of(delays).findings().stream()
                        .filter(each -> each.type() == Finding.Type.EXCEPTION)
                        .toList());
    }
}
