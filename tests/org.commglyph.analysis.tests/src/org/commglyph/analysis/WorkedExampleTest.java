package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.OperationKind;
import org.commglyph.analysis.program.Structure;
import org.commglyph.order.families.Families;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.junit.jupiter.api.Test;

/** The example in docs/architecture.md. */
class WorkedExampleTest extends InSandbox {
    @Test
    void sixRanksGoFromRecordsToTheSummary() throws IOException {
        Mpi program = new Mpi(6);
        for (int iteration = 0; iteration < 5; iteration++) {
            program.phase(Mpi.Style.EVEN_ODD, Mpi.shift(6, 1, 6, true), 1, 6, 0, 10)
                    .phase(Mpi.Style.EVEN_ODD, Mpi.shift(6, -1, 6, true), -1, 6, 0, 20)
                    .all("MPI_Allreduce", 30);
        }
        Run run = sandbox.analyse(program);
        assertEquals(
                List.of(150, 60),
                List.of(run.trace().actions().count(), run.trace().messages().count()));
        assertEquals(25, new Families(run.trace(), sandbox.scratch()).count());
        assertEquals(List.of(0, 3, 4, 7, 8), firstSteps(run, 0));
        assertEquals(List.of(1, 2, 5, 6, 8), firstSteps(run, 1));
        assertEquals(10, Describe.rounds(run));
        assertEquals("5 × [Ring +1; Ring -1; Allreduce]", Describe.outline(run));

        Structure structure = sandbox.delays(run).structure();
        assertEquals(List.of(6), structure.grid().orElseThrow().grid().lengths());
        assertEquals(
                List.of(OperationKind.HALO, OperationKind.REDUCTION),
                structure.operations().stream().map(Operation::kind).toList());
        assertEquals(5, structure.loops().get(0).iterations());
    }

    private static List<Integer> firstSteps(Run run, int rank) {
        return IntStream.range(0, 5)
                .mapToObj(at -> run.steps().of(run.steps().moves().first(rank) + at))
                .toList();
    }
}
