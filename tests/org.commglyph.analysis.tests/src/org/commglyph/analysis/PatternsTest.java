package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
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
        assertEquals(1, Describe.rounds(run));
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

    /** All levels send the same size from one wrapper, and only some ranks have anything to do on the coarse ones. */
    @Test
    void ranksThatSitOutCoarseLevelsDoNotTieRoundsTogether() throws IOException {
        Mpi program = new Mpi(24);
        for (int[] level : new int[][] {{0, 24}, {3, 17}, {9, 20}, {3, 17}, {0, 24}, {0, 24}}) {
            for (int rank = level[0]; rank < level[1]; rank++) {
                int self = rank;
                int[] neighbours = IntStream.of(rank - 1, rank + 1)
                        .filter(other -> other >= level[0] && other < level[1])
                        .toArray();
                IntStream.of(neighbours).forEach(to -> program.isend(self, to, 0, 1));
                program.await(rank, "MPI_Waitall", 2, neighbours, new int[2]);
            }
        }
        Run run = sandbox.analyse(program);
        assertEquals(12, run.steps().count());
        assertEquals(
                List.of("Offset +1 x3", "Offset +1, ranks 3-16 x2", "Offset +1, ranks 9-19 x1"),
                Describe.patterns(run).stream()
                        .filter(label -> label.contains("+"))
                        .toList());
    }

    /** The occurrences are those that the model of its source gives. */
    @Test
    void aMultigridsLevelsKeepTheirOwnRounds() throws IOException {
        for (Map.Entry<String, Integer> rounds :
                Map.of("npb-mg-smpi-16", 282, "npb-mg-smpi-256", 248).entrySet()) {
            Run run = sandbox.analyse(sandbox.open(Inputs.shared("traces/recorded/" + rounds.getKey())));
            assertEquals(
                    rounds.getValue(),
                    run.patterns().all().stream()
                            .filter(each -> each.messages() > 0)
                            .mapToInt(Pattern::occurrences)
                            .sum());
        }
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
