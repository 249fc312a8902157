package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.commglyph.analysis.LoopProgram.Lapse;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.testing.Describe;
import org.commglyph.testing.Mpi;
import org.commglyph.testing.Sandbox;

/** Several threads of each rank communicate at once, each at its own pace. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class ThreadsTest {
    private static Map<String, Integer> names(Run run, int copies) {
        return run.patterns().all().stream()
                .filter(pattern -> pattern.messages() > 0)
                .collect(Collectors.toMap(
                        pattern -> pattern.formula().label(), pattern -> copies * pattern.occurrences(), Integer::sum));
    }

    private static List<Long> missingAndExtra(Run run) {
        return List.of(
                run.patterns().all().stream().mapToLong(Pattern::missing).sum(),
                run.patterns().all().stream().mapToLong(Pattern::extra).sum());
    }

    /** The first of them has the lapses. The main thread may pass barriers meanwhile. */
    private static Mpi onThreads(LoopProgram loop, int threads, int tagStep, List<Lapse> lapses, Random random) {
        Mpi program = loop.newProgram();
        int first = random.nextInt(2);
        for (int thread = 0; thread < threads; thread++) {
            loop.addTo(program.onThread(first + thread), tagStep * thread, thread == 0 ? lapses : List.of());
        }
        for (int barriers = random.nextInt(3); barriers > 0; barriers--) {
            program.onThread(0).all("MPI_Barrier", 99);
        }
        return program;
    }

    @Property(tries = 100, seed = "1")
    void eachThreadsLoopKeepsItsNamesAndItsLapses(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        LoopProgram loop = new LoopProgram(random);
        int threads = 2 + random.nextInt(4);
        List<Lapse> lapses = loop.lapses(random.nextInt(2), random);
        Mpi program = random.nextBoolean()
                ? onThreads(loop, threads, 10, lapses, random)
                : onThreads(loop, threads, 0, lapses, random).withThreadsApart();
        try (Sandbox sandbox = new Sandbox()) {
            Run run = sandbox.analyse(program.concurrently(random));
            StepsTest.assertCausal(run);
            assertEquals(names(sandbox.analyse(loop.write(List.of())), threads), names(run, 1), loop + " " + lapses);
            long skips = lapses.stream().filter(lapse -> lapse.times() == 0).count();
            assertEquals(List.of(skips, lapses.size() - skips), missingAndExtra(run), loop + " " + lapses);
        }
    }

    @Property(tries = 60, seed = "2")
    void threadsThatTakeEachOthersMessagesMakeNoExceptions(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        LoopProgram loop = new LoopProgram(random);
        Mpi program = onThreads(loop, 2 + random.nextInt(4), 0, List.of(), random);
        try (Sandbox sandbox = new Sandbox()) {
            assertEquals(List.of(0L, 0L), missingAndExtra(sandbox.analyse(program.concurrently(random))), "" + loop);
        }
    }

    @Property(tries = 60, seed = "3")
    void ringsAreRingsAtAnySizeWithAnyTags(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int size = 3 + random.nextInt(20);
        int threads = 2 + random.nextInt(11);
        int ofThread = random.nextInt(2);
        int ofRank = threads * random.nextInt(2);
        Mpi program = new Mpi(size);
        for (int call = 0; call < 5 * threads * size; call++) {
            int rank = call % size;
            int thread = call / size % threads;
            int from = (rank + size - 1) % size;
            program.onThread(thread)
                    .send(rank, (rank + 1) % size, ofThread * thread + ofRank * rank, 1)
                    .receive(rank, from, ofThread * thread + ofRank * from, 2);
        }
        try (Sandbox sandbox = new Sandbox()) {
            assertEquals(
                    List.of("Ring +1 x" + 5 * threads),
                    Describe.patterns(sandbox.analyse(program.concurrently(random))));
        }
    }
}
