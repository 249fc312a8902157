package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.commglyph.testing.Describe;
import org.commglyph.testing.Mpi;
import org.commglyph.testing.Sandbox;

@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class FarmsTest {
    private record Task(int worker, double end) {}

    /** The master gives each task to the worker that answers first. Tasks take from 1 to {@code 1 + spread}. */
    private static Mpi farm(int size, int tasks, double spread, Random random) {
        Mpi program = new Mpi(size);
        int master = random.nextBoolean() ? 0 : size - 1;
        int[] workers = IntStream.range(0, size).filter(rank -> rank != master).toArray();
        int taskLine = 1 + random.nextInt(2);
        PriorityQueue<Task> running = new PriorityQueue<>(Comparator.comparingDouble(Task::end));
        for (int given = 0; given < tasks || !running.isEmpty(); given++) {
            boolean isFirst = given < Math.min(tasks, workers.length);
            Task done = isFirst ? new Task(workers[given], given * 1e-6) : running.remove();
            if (!isFirst) {
                program.receive(master, done.worker, 2, 3);
            }
            if (given < tasks) {
                program.send(master, done.worker, 1, isFirst ? 1 : taskLine)
                        .receive(done.worker, master, 1, 4)
                        .send(done.worker, master, 2, 5);
                running.add(new Task(done.worker, done.end + 1 + spread * random.nextDouble()));
            }
        }
        if (random.nextBoolean()) {
            IntStream.of(workers)
                    .forEach(worker -> program.send(master, worker, 3, 6).receive(worker, master, 3, 4));
        }
        return random.nextBoolean() ? program : program.withoutLines();
    }

    @Property(tries = 300, seed = "1")
    void aMasterThatServesOnDemandOwesNoMessage(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int size = 3 + random.nextInt(60);
        int tasks = 1 + random.nextInt(size * (random.nextBoolean() ? 2 : 12));
        double spread = new double[] {0, 0.02, 0.3, 5}[random.nextInt(4)];
        try (Sandbox sandbox = new Sandbox()) {
            Run run = sandbox.analyse(farm(size, tasks, spread, random));
            StepsTest.assertCausal(run);
            assertTrue(
                    run.patterns().all().stream()
                            .allMatch(pattern -> pattern.exceptionLabel().isEmpty()
                                    && pattern.formula().label().matches("(Irregular|One to all|All to one).*")),
                    size + " ranks, " + tasks + " tasks, spread " + spread + ": " + Describe.patterns(run));
        }
    }

    @Property(tries = 40, seed = "2")
    void aMasterThatServesAllInTurnDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int size = 12 + random.nextInt(30);
        int turns = 4 + random.nextInt(6);
        int skipped = 2 + random.nextInt(size - 3);
        int when = random.nextInt(turns);
        Mpi program = new Mpi(size);
        for (int turn = 0; turn < turns; turn++) {
            int idle = turn == when ? skipped : Mpi.NOBODY;
            int[] served = IntStream.range(1, size).filter(rank -> rank != idle).toArray();
            IntStream.of(served).forEach(rank -> program.send(0, rank, 1, 1).receive(rank, 0, 1, 2));
            IntStream.of(served).forEach(rank -> program.send(rank, 0, 2, 3).receive(0, rank, 2, 4));
        }
        try (Sandbox sandbox = new Sandbox()) {
            assertEquals(
                    List.of(
                            "One to all, root 0 x" + turns + " 1 missing",
                            "All to one, root 0 x" + turns + " 1 missing"),
                    Describe.patterns(sandbox.analyse(program)));
        }
    }
}
