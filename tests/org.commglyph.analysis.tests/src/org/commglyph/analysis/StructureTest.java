package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.analysis.program.Loop;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.ProcessGrid;
import org.commglyph.analysis.program.Structure;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mesh;
import org.commglyph.testing.Simulation;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StructureTest extends InSandbox {

    static List<String> operationsOf(Structure structure) {
        return structure.operations().stream()
                .map(each -> each.kind().id() + ": " + each.label() + " × " + each.steps().length)
                .toList();
    }

    static String gridOf(Structure structure) {
        return structure.grid().map(ProcessGrid::label).orElse("none");
    }

    static Simulation looping(int ranks, int steps, Consumer<Simulation> body) {
        Simulation program = new Simulation(ranks);
        IntStream.range(0, steps).forEach(any -> body.accept(program.compute(rank -> 10_000)));
        return program;
    }

    @Test
    void onAxesOfTwoAHaloSendsTwiceAcrossEachAndAButterflyOnce() throws IOException {
        Structure halo = sandbox.structure(looping(
                8,
                6,
                program -> IntStream.of(1, 1, 2, 2, 4, 4)
                        .forEach(stride ->
                                program.exchange(1, rank -> new int[] {rank ^ stride}, (one, other) -> 4096))));
        assertEquals(
                List.of("2×2×2 torus", List.of("halo: Halo exchange, 6 directions, by axis × 6")),
                List.of(gridOf(halo), operationsOf(halo)));
        Structure butterfly = sandbox.structure(looping(
                8,
                6,
                program -> IntStream.of(1, 2, 4)
                        .forEach(stride -> program.exchange(1, rank -> new int[] {rank ^ stride}, (one, other) -> 8))));
        assertEquals(
                List.of("none", List.of("reduction: Reduction by butterfly × 6")),
                List.of(gridOf(butterfly), operationsOf(butterfly)));
    }

    /** As LULESH on eight ranks, whose function has a line for each direction. */
    @Test
    void aLineThatSendsToOneCornerBelongsToItsFunctionsHalo() throws IOException {
        Mesh mesh = new Mesh(List.of(2, 2, 2), false);
        Structure structure = sandbox.structure(looping(
                8,
                5,
                program -> program.within(
                                "send",
                                1,
                                () -> IntStream.range(1, 8)
                                        .forEach(across -> program.exchange(
                                                10 + across, rank -> new int[] {rank ^ across}, mesh::bytes)))
                        .collective("MPI_Allreduce", 2)));
        assertEquals(
                List.of("2×2×2 grid with edges", "halo: Halo exchange, 26 directions × 5"),
                List.of(gridOf(structure), operationsOf(structure).get(0)));
    }

    @Test
    void whereAllAreNeighboursOnlySizesTellAHaloFromAnAllToAll() throws IOException {
        Mesh mesh = new Mesh(List.of(2, 2, 2), false);
        Structure halo = sandbox.structure(looping(8, 5, program -> program.exchange(1, mesh::around, mesh::bytes)));
        assertEquals(
                List.of("2×2×2 grid with edges", List.of("halo: Halo exchange, 26 directions × 5")),
                List.of(gridOf(halo), operationsOf(halo)));
        Structure all =
                sandbox.structure(looping(8, 5, program -> program.exchange(1, mesh::around, (one, other) -> 4096)));
        assertEquals(
                List.of("none", List.of("all-to-all: All-to-all, by hand × 5")),
                List.of(gridOf(all), operationsOf(all)));
    }

    /** As in Quantum ESPRESSO: only the first turns of its innermost loop repeat exactly. */
    @Test
    void aSolverThatTakesRareBranchesInEveryTurnHasItsOutermostLoop() throws IOException {
        Random random = new Random(1);
        Simulation program = new Simulation(4);
        Runnable bands = () -> IntStream.range(0, 5 + random.nextInt(10)).forEach(inner -> {
            IntStream.range(0, 40)
                    .forEach(line -> program.compute(rank -> 1000).collective("MPI_Allreduce", 100 + line));
            random.ints(3, 0, 200).forEach(line -> program.collective("MPI_Bcast", 1000 + line));
        });
        IntStream.range(0, 300).forEach(any -> program.compute(rank -> 1000).collective("MPI_Alltoall", 1));
        for (int turn = 0; turn < 9; turn++) {
            program.collective("MPI_Alltoall", 2);
            program.within("bands", 3, bands);
        }
        Structure solver = sandbox.structure(program);
        assertEquals(9, solver.loops().get(0).iterations());
        assertEquals(
                List.of(9),
                solver.phases().stream().filter(Phase::isLoop).map(Phase::turns).toList());
    }

    @Test
    void poolsThatWorkApartAreNoOneGrid() throws IOException {
        Mesh pool = new Mesh(List.of(6), false);
        Structure pools = sandbox.structure(looping(
                12,
                5,
                program -> program.exchange(
                        1,
                        rank -> IntStream.of(pool.faces(rank % 6))
                                .map(place -> place + rank / 6 * 6)
                                .toArray(),
                        (one, other) -> 512)));
        assertEquals("none", gridOf(pools));
    }

    @Test
    void transposesShowTheRowsAndColumns() throws IOException {
        Structure fft = sandbox.structure(looping(
                20,
                5,
                program -> program.exchange(
                                1,
                                rank -> IntStream.range(0, 20)
                                        .filter(other -> other != rank && other / 5 == rank / 5)
                                        .toArray(),
                                (one, other) -> 4096)
                        .exchange(
                                2,
                                rank -> IntStream.range(0, 20)
                                        .filter(other -> other != rank && other % 5 == rank % 5)
                                        .toArray(),
                                (one, other) -> 4096)));
        assertEquals("5×4 grid", gridOf(fft));
        assertEquals(
                List.of(
                        "transpose: Transpose, all to all in rows × 5",
                        "transpose: Transpose, all to all in columns × 5"),
                operationsOf(fft));
    }

    @Test
    void aMultigridsLevelsAreOneHaloAndItsCycleIsTheIteration() throws IOException {
        Mesh mesh = new Mesh(List.of(3, 4, 3), true);
        Structure cycles = sandbox.structure(looping(
                36,
                7,
                program -> LongStream.of(8192, 2048, 512, 128, 512, 2048, 8192)
                        .forEach(bytes ->
                                program.compute(rank -> bytes).exchange(1, mesh::faces, (one, other) -> bytes))));
        assertEquals(List.of("halo: Halo exchange, 6 directions, 4 levels × 49"), operationsOf(cycles));
        assertEquals(7, cycles.loops().get(0).iterations());
    }

    @Test
    void aHaloMayBeTwoDeepAndAServerOutsideTheGrid() throws IOException {
        Mesh mesh = new Mesh(List.of(6, 6), false);
        Structure deep = sandbox.structure(looping(
                36,
                5,
                program -> program.exchange(
                        1,
                        rank -> IntStream.of(-2, -1, 1, 2)
                                .flatMap(step -> IntStream.concat(mesh.along(rank, 0, step), mesh.along(rank, 1, step)))
                                .toArray(),
                        (one, other) -> 512)));
        assertEquals(
                List.of("6×6 grid with edges", List.of("halo: Halo exchange, 4 directions, 2 deep × 5")),
                List.of(gridOf(deep), operationsOf(deep)));
        Structure served = sandbox.structure(looping(
                37,
                5,
                program -> program.exchange(
                        1,
                        rank -> rank == 0
                                ? new int[0]
                                : IntStream.of(mesh.faces(rank - 1))
                                        .map(place -> place + 1)
                                        .toArray(),
                        (one, other) -> 512)));
        assertEquals(
                List.of("6×6 grid with edges", List.of("halo: Halo exchange, 4 directions × 5")),
                List.of(gridOf(served), operationsOf(served)));
    }

    @Test
    void shiftsRoundARingWithNoComputingBetweenAreOneAllgather() throws IOException {
        Structure ring = sandbox.structure(looping(
                7,
                9,
                program -> IntStream.range(0, 6)
                        .forEach(any -> program.exchange(1, rank -> new int[] {(rank + 1) % 7}, (one, other) -> 512))));
        assertEquals(
                List.of(List.of("gather: Allgather by ring × 9"), 9),
                List.of(operationsOf(ring), ring.loops().get(0).iterations()));
    }

    @Test
    void countsAndTheirDataAreOneOperation() throws IOException {
        Mesh mesh = new Mesh(List.of(4, 5), true);
        assertEquals(
                List.of("halo: Halo exchange, 8 directions, counts and data × 9"),
                operationsOf(sandbox.structure(looping(
                        20,
                        9,
                        program -> program.exchange(1, mesh::around, (one, other) -> 4)
                                .exchange(2, mesh::around, (one, other) -> 40 * one)))));
    }

    @ParameterizedTest
    @CsvSource({"3, 8", "6, 8", "5, 40", "10, 80"})
    void stagesAreWithinAStepAndARoundNumberOfStepsDoesSomethingRare(int halos, int iterations) throws IOException {
        Mesh mesh = new Mesh(List.of(3, 4), false);
        Structure structure = sandbox.structure(looping(12, 8, program -> {
            IntStream.range(0, halos)
                    .forEach(any -> program.compute(rank -> 10_000).exchange(1, mesh::faces, mesh::bytes));
            program.collective("MPI_Allreduce", 5);
        }));
        assertEquals(iterations, structure.loops().get(0).iterations());
    }

    @Test
    void theProgramsOwnFunctionIsTheBestBeat() throws IOException {
        Loop main = sandbox.structure(builder -> {
                    Definitions definitions = builder.definitions();
                    int advance = definitions.define(Function.named("advance", SourceLine.UNKNOWN));
                    int sum = definitions.define(Function.named("MPI_Allreduce", SourceLine.UNKNOWN));
                    for (int rank = 0; rank < 4; rank++) {
                        builder.locations().add(rank, "");
                        for (int step = 0, now = 0; step < 9; step++) {
                            builder.calls().enter(rank, now++, advance, Definitions.NONE);
                            for (int stage = 0; stage < 2 + step % 3; stage++) {
                                builder.calls().enter(rank, now++, sum, Definitions.NONE);
                                builder.records().recordWhatTheCallImplies(rank, now);
                                builder.calls().leave(rank, now++, sum);
                            }
                            builder.calls().leave(rank, now++, advance);
                            builder.event(now);
                        }
                    }
                })
                .loops()
                .get(0);
        assertEquals(
                List.of(9, "advance"),
                List.of(main.iterations(), main.sources().get(0).caller().name()));
    }

    @Test
    void aProgramWithNoLoopHasOnePhase() throws IOException {
        Structure once = sandbox.structure(new Simulation(4)
                .compute(rank -> 100)
                .collective("MPI_Bcast", 1)
                .collective("MPI_Reduce", 2));
        assertEquals(
                List.of(List.of(), List.of("Whole run")),
                List.of(once.loops(), once.phases().stream().map(Phase::name).toList()));
    }

    @Test
    void aRecordedTopologyHoldsForShuffledRanks() throws IOException {
        Mesh mesh = new Mesh(List.of(4, 3), false);
        int[] places = {7, 2, 11, 0, 5, 9, 1, 10, 3, 8, 6, 4};
        List<Integer> seated = IntStream.of(places).boxed().toList();
        Simulation program = looping(
                12,
                5,
                own -> own.exchange(
                        1,
                        rank -> IntStream.of(mesh.faces(places[rank]))
                                .map(seated::indexOf)
                                .toArray(),
                        (one, other) -> 256));
        Structure structure = sandbox.structure(builder -> {
            program.feed(builder);
            builder.nodes().arrange(new Topology(List.of(4, 3), 0, places));
        });
        assertEquals(
                List.of("4×3 grid with edges", List.of("halo: Halo exchange, 4 directions × 5")),
                List.of(gridOf(structure), operationsOf(structure)));
    }
}
