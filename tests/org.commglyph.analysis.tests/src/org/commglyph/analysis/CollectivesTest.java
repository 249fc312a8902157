package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.outline.Node;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.junit.jupiter.api.Test;

class CollectivesTest extends InSandbox {
    private static Mpi each(
            Mpi program, int size, String name, int line, IntUnaryOperator communicator, IntUnaryOperator root) {
        IntStream.range(0, size)
                .forEach(rank ->
                        program.collective(rank, name, line, communicator.applyAsInt(rank), root.applyAsInt(rank)));
        return program;
    }

    @Test
    void aCollectiveHasItsKindRootAndGroups() throws IOException {
        Random random = new Random(1);
        for (int trial = 0; trial < 10; trial++) {
            int groups = 2 + random.nextInt(5);
            int group = 2 + random.nextInt(5);
            int size = groups * group;
            int root = random.nextInt(size);
            Mpi program = new Mpi(size).skewed(rank -> rank * 7919L % 1000 * 1000);
            each(program, size, "MPI_Bcast", 1, rank -> 0, rank -> root);
            each(program, size, "MPI_Allreduce", 2, rank -> 1 + rank / group, rank -> Mpi.NOBODY);
            each(program, size, "MPI_Reduce", 3, rank -> 1 + groups + rank % group, rank -> rank % group);
            Run run = sandbox.analyse(program);
            assertEquals(
                    "Bcast, root " + root + "; Allreduce, " + groups + " groups of " + group + "; Reduce, " + group
                            + " groups of " + groups,
                    Describe.outline(run));
            assertEquals(
                    List.of(Kind.ONE_TO_ALL, Kind.ALL_TO_ALL, Kind.ALL_TO_ONE),
                    run.patterns().all().stream()
                            .map(each -> each.formula().kind())
                            .toList());
            assertEquals(8L * size, run.patterns().all().get(1).bytes());
        }
    }

    @Test
    void aRootThatGoesRoundIsOnePatternAndIdleRanksAreCounted() throws IOException {
        Mpi program = new Mpi(8);
        IntStream.range(0, 8).forEach(root -> each(program, 8, "MPI_Bcast", 1, rank -> 0, rank -> root));
        each(program, 3, "MPI_Barrier", 2, rank -> 1, rank -> Mpi.NOBODY);
        assertEquals("8 × [Bcast, changing root]; Barrier, 3 ranks", Describe.outline(sandbox.analyse(program)));
    }

    @Test
    void anIterationIsItsRoundsAndItsCollectives() throws IOException {
        Mpi program = new Mpi(16).all("MPI_Barrier", 1);
        for (int step = 0; step < 5; step++) {
            IntStream.range(0, 2 + step)
                    .forEach(turn -> program.phase(1, 16, true, 10).all("MPI_Allreduce", 20));
            program.phase(4, 16, false, 30);
        }
        Run run = sandbox.analyse(program);
        assertEquals("Barrier; 5 × [2–6 × [Ring +1; Allreduce]; Offset +4]", Describe.outline(run));
        assertEquals(
                5, run.outline().firstTurn((Node.Loop) run.outline().nodes().get(1)).length);
    }
}
