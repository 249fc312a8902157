package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.junit.jupiter.api.Test;

class PatternsTest extends InSandbox {
    @Test
    void oppositeDirectionsInFlightTogetherAreOneRoundAndTwoOffsets() throws IOException {
        Mpi program = new Mpi(12);
        for (int rank = 0; rank < 12; rank++) {
            int[] neighbours = IntStream.of(rank - 1, rank + 1)
                    .filter(peer -> peer >= 0 && peer < 12)
                    .toArray();
            for (int peer : neighbours) {
                program.isend(rank, peer, 0, 1);
            }
            program.await(rank, "MPI_Waitall", 2, neighbours, new int[2]);
        }
        Run run = sandbox.analyse(program);
        assertEquals(List.of("Offset +1 x1", "Offset -1 x1"), Describe.patterns(run));
        assertEquals(1, run.steps().rounds().count());
    }

    @Test
    void tagsThatFollowTheRankDoNotSplitARound() throws IOException {
        Mpi program = new Mpi(16);
        for (int turn = 0; turn < 3 * 16; turn++) {
            int rank = turn % 16;
            program.send(rank, (rank + 2) % 16, rank, 1).receive(rank, (rank + 14) % 16, (rank + 14) % 16, 2);
        }
        assertEquals(List.of("Ring +2 x3"), Describe.patterns(sandbox.analyse(program)));
    }

    @Test
    void aSendThatIsSkippedOnceIsAnExceptionOfThatOccurrence() throws IOException {
        Mpi program = new Mpi(32);
        for (int iteration = 0; iteration < 4; iteration++) {
            int silent = iteration == 1 ? 9 : Mpi.NOBODY;
            program.phase(Mpi.Style.NONBLOCKING, rank -> rank == silent ? Mpi.NOBODY : (rank + 1) % 32, 1, 32, 0, 1);
        }
        Run run = sandbox.analyse(program);
        assertEquals(List.of("Ring +1 x4 1 missing"), Describe.patterns(run));
        assertEquals(
                List.of("rank 9 does not send to 10 (step 2)"),
                run.patterns().deviants(run.patterns().all().get(0)).stream()
                        .map(each -> each.describe(run.trace()))
                        .toList());
    }

    @Test
    void aPipelineIsNoOffset() throws IOException {
        Mpi program = new Mpi(8);
        IntStream.range(0, 8)
                .forEach(rank ->
                        program.receive(rank, rank - 1, 0, 1).send(rank, rank < 7 ? rank + 1 : Mpi.NOBODY, 0, 2));
        assertEquals(List.of("Wavefront, +1 x1"), Describe.patterns(sandbox.analyse(program)));
    }

    @Test
    void withoutLinesATagThatCountsIterationsMakesNoNewPatterns() throws IOException {
        Mpi program = new Mpi(8).withoutLines();
        IntStream.range(0, 5)
                .forEach(tag -> program.phase(Mpi.Style.NONBLOCKING, Mpi.shift(8, 1, 8, true), 1, 8, tag, 1));
        assertEquals(List.of("Ring +1 x5"), Describe.patterns(sandbox.analyse(program)));
    }
}
