package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.commglyph.analysis.delays.Account;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.testing.Describe;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Mpi;
import org.commglyph.testing.Sandbox;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Slab;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlabsTest {
    private static final int SLAB = 150;

    /**
     * A loop of random shifts, in which one rank may skip a send. Its first iterations do not depend on their number.
     */
    private static Mpi program(long seed, int iterations) {
        Random random = new Random(seed);
        int size = 2 * (3 + random.nextInt(5));
        boolean reduces = random.nextBoolean();
        boolean countsByTag = random.nextBoolean();
        List<Mpi.Style> styles = List.of(Mpi.Style.NONBLOCKING, Mpi.Style.SENDRECV, Mpi.Style.EVEN_ODD);
        int[] strides = random.ints(1 + random.nextInt(3), 1, size / 2).toArray();
        int[] ways = random.ints(strides.length, 0, reduces ? 3 : 2).toArray();
        int lapse = random.nextBoolean() && reduces ? random.nextInt(20) : -1;
        Mpi program = new Mpi(size);
        for (int turn = 0; turn < iterations; turn++) {
            for (int phase = 0; phase < strides.length; phase++) {
                IntUnaryOperator ring = Mpi.shift(size, strides[phase], size, true);
                int idle = turn == lapse && phase == 0 ? 2 : -1;
                program.phase(
                        styles.get(ways[phase]),
                        rank -> rank == idle ? Mpi.NOBODY : ring.applyAsInt(rank),
                        strides[phase],
                        size,
                        countsByTag ? turn : 0,
                        10 + 10 * phase);
            }
            if (reduces) {
                program.all("MPI_Allreduce", 90);
            }
        }
        return program;
    }

    private static Run analyse(Sandbox sandbox, Mpi program, long slab) throws IOException {
        return sandbox.analyse(sandbox.build(builder -> {
            builder.cutEvery(slab);
            program.feed(builder);
        }));
    }

    /** Of the messages up to one, their ends, steps and names. */
    private static List<String> names(Run run, int end) {
        Messages messages = run.trace().messages();
        return IntStream.range(0, end)
                .mapToObj(message -> messages.sender(message) + ">" + messages.receiver(message) + " at "
                        + messages.sendTime(message) + " on " + run.steps().ofSend(message) + "-"
                        + run.steps().ofReceive(message) + " "
                        + run.patterns().ofMessage(message).formula())
                .toList();
    }

    @Property(tries = 40, seed = "1")
    void appendingChangesNoClosedSlab(@ForAll long seed) throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Run early = analyse(sandbox, program(seed, 30 + Math.floorMod(seed, 9)), SLAB);
            Run late = analyse(sandbox, program(seed, 60), SLAB);
            List<Slab> closed =
                    early.trace().slabs().subList(0, early.trace().slabs().size() - 1);
            assertFalse(closed.isEmpty());
            assertEquals(closed, late.trace().slabs().subList(0, closed.size()));
            int end = closed.stream().mapToInt(Slab::messages).sum();
            assertEquals(names(early, end), names(late, end));
        }
    }

    @Property(tries = 40, seed = "2")
    void slabsGiveTheStepsAndPatternsOfTheUncutRun(@ForAll long seed) throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Run cut = analyse(sandbox, program(seed, 60), 4 * SLAB);
            Run whole = analyse(sandbox, program(seed, 60), Long.MAX_VALUE / 4);
            assertEquals(1, whole.trace().slabs().size());
            assertEquals(Describe.all(whole), Describe.all(cut));
            assertEquals(Describe.waits(sandbox.delays(whole)), Describe.waits(sandbox.delays(cut)));
        }
    }

    @Property(tries = 15, seed = "3")
    void oneCoreAndManyGiveTheSame(@ForAll long seed) throws Exception {
        try (Sandbox sandbox = new Sandbox()) {
            List<List<Object>> results = new ArrayList<>();
            for (int cores : new int[] {1, 4}) {
                ForkJoinPool pool = new ForkJoinPool(cores);
                results.add(pool.submit(() -> {
                            Run run = analyse(sandbox, program(seed, 40), SLAB);
                            return List.<Object>of(
                                    run.trace().checksum(),
                                    Describe.all(run),
                                    sandbox.delays(run).accounts().orElseThrow().of(Account.WAITING));
                        })
                        .get());
                pool.shutdown();
            }
            assertEquals(results.get(0), results.get(1));
        }
    }

    @Test
    void aLoopsSlabsAreEqualAlsoWhereTagsCountItsIterations() throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Mpi program = new Mpi(8);
            IntStream.range(0, 100)
                    .forEach(
                            turn -> program.phase(Mpi.Style.NONBLOCKING, Mpi.shift(8, 1, 8, true), 1, 8, 100 + turn, 10)
                                    .phase(2, 8, false, 20));
            Run run = analyse(sandbox, program, SLAB);
            assertTrue(run.trace().slabs().size() > 20);
            // The first and the last may differ from those between.
            assertEquals(
                    1,
                    run.trace().slabs().stream()
                            .skip(1)
                            .limit(run.trace().slabs().size() - 2L)
                            .map(Slab::shape)
                            .distinct()
                            .count());
            assertEquals("100 × [Ring +1; Offset +2]", Describe.outline(run));
        }
    }

    @Test
    void noCutPartsAnAllToAllOfShifts() throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Mpi program = new Mpi(12);
            for (int turn = 0; turn < 6 * 11; turn++) {
                program.phase(Mpi.Style.SENDRECV, Mpi.shift(12, 1 + turn % 11, 12, true), 1, 12, 0, 10);
            }
            Run run = analyse(sandbox, program, SLAB);
            assertTrue(run.trace().slabs().size() > 1);
            assertEquals(Describe.patterns(analyse(sandbox, program, Long.MAX_VALUE / 4)), Describe.patterns(run));
        }
    }

    private static void assertIsCutToTheSame(Mpi program) throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Run cut = analyse(sandbox, program, SLAB);
            Run whole = analyse(sandbox, program, Long.MAX_VALUE / 4);
            assertTrue(cut.trace().slabs().size() > 5);
            assertEquals(Describe.all(whole), Describe.all(cut));
            assertEquals(completions(whole.trace()), completions(cut.trace()));
        }
    }

    /** For each send's call, how many calls later it completes. */
    private static Map<Integer, Integer> completions(Trace trace) {
        IntUnaryOperator callOf =
                message -> trace.actions().call(trace.messages().send(message));
        return IntStream.range(0, trace.messages().count())
                .boxed()
                .collect(Collectors.toMap(
                        callOf::applyAsInt,
                        message -> trace.messages().completingCall(message) - callOf.applyAsInt(message)));
    }

    /** As WRF's. Some codes also wait for requests that are over. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aLoopWithNoCollectiveIsCutThoughItsEdgesWaitLessOften(int waitsOfSend) throws IOException {
        Mpi program = new Mpi(5);
        for (int turn = 0; turn < 100 * 5; turn++) {
            int rank = turn % 5;
            int[] peers = IntStream.of(rank - 1, rank + 1)
                    .filter(peer -> peer >= 0 && peer < 5)
                    .toArray();
            IntStream.of(peers).forEach(peer -> program.call(rank, "MPI_Irecv", 1));
            IntStream.of(peers).forEach(peer -> program.isend(rank, peer, 0, peer < rank ? 2 : 3));
            IntStream.of(peers).forEach(peer -> program.await(rank, "MPI_Wait", 4, new int[] {peer}, new int[] {0}));
            IntStream.range(0, waitsOfSend * peers.length).forEach(any -> program.call(rank, "MPI_Wait", 5));
        }
        assertIsCutToTheSame(program);
    }

    /**
     * As in GROMACS, some ranks skip an exchange with nothing to send. All have then made equally many Sendrecvs when
     * they are at different ones, and no message crosses there.
     */
    @Test
    void noCutLeavesRanksAPartOfATurnApart() throws IOException {
        Mpi program = new Mpi(4);
        for (int turn = 0; turn < 200; turn++) {
            for (int rank = 0; rank < 4; rank++) {
                if (rank < 2 && turn % 20 == 0) {
                    program.sendrecv(rank, rank ^ 1, rank ^ 1, 0, 1);
                }
                program.sendrecv(rank, rank ^ 1, rank ^ 1, 0, 2).sendrecv(rank, (rank + 1) % 4, (rank + 3) % 4, 0, 3);
            }
            if (turn % 20 == 19) {
                program.all("MPI_Allreduce", 4);
            }
        }
        assertIsCutToTheSame(program);
    }

    /** As SNAP's. */
    @Test
    void aSendThatIsAwaitedAfterTheCollectiveKeepsNoCutFromThat() throws IOException {
        Mpi program = new Mpi(4);
        for (int turn = 0; turn < 100; turn++) {
            for (int rank = 0; rank < 4; rank++) {
                program.receive(rank, rank - 1, 0, 1);
                if (rank < 3) {
                    program.call(rank, "MPI_Waitall", 2).isend(rank, rank + 1, 0, 3);
                }
            }
            program.all("MPI_Allreduce", 4);
        }
        assertIsCutToTheSame(program);
    }

    @Test
    void aMessageOrARequestThatOutlastsEveryBarrierLeavesOneSlab() throws IOException {
        for (boolean isRequest : new boolean[] {false, true}) {
            try (Sandbox sandbox = new Sandbox()) {
                Mpi program = new Mpi(4);
                for (int turn = 0; turn < 100; turn++) {
                    if (isRequest) {
                        program.call(1, "MPI_Irecv", 1)
                                .all("MPI_Barrier", 2)
                                .send(0, 1, 0, 3)
                                .await(1, "MPI_Wait", 4, new int[] {0}, new int[] {0});
                    } else {
                        program.send(0, 1, 0, 1).all("MPI_Barrier", 2).receive(1, 0, 0, 3);
                    }
                }
                Trace trace = analyse(sandbox, program, 20).trace();
                assertEquals(1, trace.slabs().size());
                assertEquals(100, trace.messages().count());
            }
        }
    }

    @Test
    void receivesThatNameNoSendAreCutAtCollectivesOfAll() throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Path path = Inputs.known("applications/lammps-eztrace-12");
            Run cut = sandbox.analyse(sandbox.open(path, 2000));
            Run whole = sandbox.analyse(sandbox.open(path));
            assertTrue(cut.trace().slabs().size() > 1);
            assertEquals(Set.copyOf(Describe.messages(whole.trace())), Set.copyOf(Describe.messages(cut.trace())));
            assertEquals(Describe.patterns(whole), Describe.patterns(cut));
        }
    }

    /** Counting would pair rank 1's later calls with the others' earlier ones, in all slabs but the last. */
    @Test
    void aRankWhoseRecordingWasOffWaitsAsInTheUncutRun() throws IOException {
        List<List<List<Object>>> waits = new ArrayList<>();
        for (long slab : new long[] {20, Long.MAX_VALUE / 4}) {
            try (Sandbox sandbox = new Sandbox()) {
                waits.add(Describe.waits(sandbox.delays(sandbox.analyse(sandbox.build(builder -> {
                    builder.cutEvery(slab);
                    int world = builder.definitions().define(new Definitions.Communicator("", 3));
                    for (int rank = 0; rank < 3; rank++) {
                        builder.locations().add(rank, "");
                        for (int time = 0; time < 10_000; time += 100) {
                            if (rank == 1 && time == 500) {
                                builder.calls().add(rank, Function.SWITCHED_OFF, time, time + 290);
                                time += 300;
                            }
                            enter(builder, rank, time + (rank == 2 ? 30 : 0), "MPI_Allreduce");
                            builder.amend()
                                    .describeCollective(builder.records().collective(rank, time + 30), world, -1, 8);
                            builder.calls().leave(rank, time + 50, TraceBuilder.ANY);
                            builder.event(time + 50);
                        }
                    }
                })))));
            }
        }
        assertEquals(2 * 100 - 3, waits.get(1).size());
        assertEquals(waits.get(1), waits.get(0));
    }

    /** A broadcast holds nobody up, so a wildcard before it may have a send after it. */
    @Test
    void wildcardsAreCutOnlyWhereAllRanksMeet() throws IOException {
        for (String collective : List.of("MPI_Barrier", "MPI_Bcast")) {
            try (Sandbox sandbox = new Sandbox()) {
                Trace trace = sandbox.build(builder -> {
                    builder.cutEvery(20);
                    int world = builder.definitions().define(new Definitions.Communicator("", 3));
                    for (int rank = 0; rank < 3; rank++) {
                        builder.locations().add(rank, "");
                        for (int time = 0; time < 1000; time += 10) {
                            for (int turn = 0; turn < (rank == 0 ? 2 : 1); turn++) {
                                enter(
                                        builder,
                                        rank,
                                        time + (rank == 0 ? 2 + turn : 1),
                                        rank == 0 ? "MPI_Recv" : "MPI_Send");
                                if (rank == 0) {
                                    builder.records().receive(0, time + 3 + turn, TraceBuilder.ANY, world, 0, 8);
                                } else {
                                    builder.records().send(rank, time + 1, true, 0, world, 0, 8);
                                }
                                builder.calls().leave(rank, time + 3 + turn, TraceBuilder.ANY);
                            }
                            enter(builder, rank, time + 5, collective);
                            builder.amend()
                                    .describeCollective(builder.records().collective(rank, time + 5), world, 0, 8);
                            builder.calls().leave(rank, time + 6, TraceBuilder.ANY);
                            builder.event(time + 6);
                        }
                    }
                });
                assertEquals(collective.equals("MPI_Barrier"), trace.slabs().size() > 1);
                assertEquals(Map.of("inferred-source", 200L), Describe.damage(trace));
            }
        }
    }

    private static void enter(TraceBuilder builder, int rank, long time, String name) throws IOException {
        builder.calls()
                .enter(
                        rank,
                        time,
                        builder.definitions().define(Function.named(name, SourceLine.UNKNOWN)),
                        Definitions.NONE);
    }

    @Test
    void realProgramsKeepTheirPatternsAndWaitingInSlabs() throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            for (String name : List.of(
                    "applications/comd-smpi-24",
                    "applications/minife-smpi-24",
                    "applications/snap-smpi-24",
                    "recorded/stencil-27pt-smpi-64")) {
                Path path = Inputs.known(name);
                Run cut = sandbox.analyse(sandbox.open(path, 2000));
                Run whole = sandbox.analyse(sandbox.open(path));
                assertTrue(cut.trace().slabs().size() > 1, name);
                assertEquals(Describe.patterns(whole), Describe.patterns(cut), name);
                assertEquals(Describe.waits(sandbox.delays(whole)), Describe.waits(sandbox.delays(cut)), name);
            }
        }
    }
}
