package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;

class StoredRunTest extends InSandbox {
    private static List<Object> everything(Run run) {
        return List.of(
                run.patterns().all(),
                run.outline().nodes(),
                run.times().pausingRanks(),
                run.patterns().all().stream().map(run.patterns()::deviants).toList(),
                IntStream.range(0, run.trace().messages().count())
                        .map(run.steps()::ofReceive)
                        .boxed()
                        .toList());
    }

    @Test
    void aKeptAnalysisEqualsAFreshOneAndADamagedOneIsRedone() throws IOException {
        Mpi program = new Mpi(256);
        for (int turn = 0; turn < 70; turn++) {
            program.phase(Mpi.Style.NONBLOCKING, rank -> rank == 9 ? Mpi.NOBODY : (rank + 1) % 256, 1, 256, 0, 1)
                    .phase(3, 8, true, 10)
                    .phase(-2, 256, false, 20)
                    .all("MPI_Allreduce", 30);
        }
        for (int rank = 0; rank < 256; rank++) {
            int self = rank;
            int[] neighbours = IntStream.of(rank ^ 1, rank ^ 2, rank ^ 4).toArray();
            IntStream.of(neighbours).forEach(to -> program.isend(self, to, 0, 40));
            program.await(rank, "MPI_Waitall", 41, neighbours, new int[3]);
        }
        Trace trace = sandbox.build(program);
        List<Object> fresh = everything(sandbox.analyse(trace));
        Set<String> tasks = new HashSet<>();
        try (Run kept = Run.of(trace, OptionalInt.empty(), (task, done) -> tasks.add(task))) {
            assertEquals(Set.of(), tasks);
            assertEquals(fresh, everything(kept));
        }
        byte[] bytes = Files.readAllBytes(trace.annex().fileOf(Run.RESULTS));
        bytes[bytes.length / 2] ^= 1;
        Files.write(trace.annex().fileOf(Run.RESULTS), bytes);
        try (Run again = Run.of(trace, OptionalInt.empty(), (task, done) -> tasks.add(task))) {
            assertTrue(tasks.contains("Ordering"));
            assertEquals(fresh, everything(again));
        }
    }
}
