package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.findings.Fact;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.program.Loop;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.ProcessGrid;
import org.commglyph.analysis.program.Structure;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mesh;
import org.commglyph.testing.Otf2Text;
import org.commglyph.testing.Sandbox;
import org.commglyph.testing.Simulation;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Topology;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StructureTest extends InSandbox {
    private Structure of(Sandbox.Events program) throws IOException {
        return sandbox.delays(sandbox.analyse(sandbox.build(program))).structure();
    }

    private static List<String> operationsOf(Structure structure) {
        return structure.operations().stream()
                .map(each -> each.kind().id() + ": " + each.label() + " × " + each.steps().length)
                .toList();
    }

    private static String gridOf(Structure structure) {
        return structure.grid().map(ProcessGrid::label).orElse("none");
    }

    private static Simulation looping(int ranks, int steps, Consumer<Simulation> body) {
        Simulation program = new Simulation(ranks);
        IntStream.range(0, steps).forEach(any -> body.accept(program.compute(rank -> 10_000)));
        return program;
    }

    @Test
    void onAxesOfTwoAHaloSendsTwiceAcrossEachAndAButterflyOnce() throws IOException {
        Structure halo = of(looping(
                8,
                6,
                program -> IntStream.of(1, 1, 2, 2, 4, 4)
                        .forEach(stride ->
                                program.exchange(1, rank -> new int[] {rank ^ stride}, (one, other) -> 4096))));
        assertEquals(
                List.of("2×2×2 torus", List.of("halo: Halo exchange, 6 directions, by axis × 6")),
                List.of(gridOf(halo), operationsOf(halo)));
        Structure butterfly = of(looping(
                8,
                6,
                program -> IntStream.of(1, 2, 4)
                        .forEach(stride -> program.exchange(1, rank -> new int[] {rank ^ stride}, (one, other) -> 8))));
        assertEquals(
                List.of("none", List.of("reduction: Reduction by butterfly × 6")),
                List.of(gridOf(butterfly), operationsOf(butterfly)));
    }

    @Test
    void whereAllAreNeighboursOnlySizesTellAHaloFromAnAllToAll() throws IOException {
        Mesh mesh = new Mesh(List.of(2, 2, 2), false);
        Structure halo = of(looping(8, 5, program -> program.exchange(1, mesh::around, mesh::bytes)));
        assertEquals(
                List.of("2×2×2 grid with edges", List.of("halo: Halo exchange, 26 directions × 5")),
                List.of(gridOf(halo), operationsOf(halo)));
        Structure all = of(looping(8, 5, program -> program.exchange(1, mesh::around, (one, other) -> 4096)));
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
        Structure solver = of(program);
        assertEquals(9, solver.loops().get(0).iterations());
        assertEquals(
                List.of(9),
                solver.phases().stream().filter(Phase::isLoop).map(Phase::turns).toList());
    }

    @Test
    void poolsThatWorkApartAreNoOneGrid() throws IOException {
        Mesh pool = new Mesh(List.of(6), false);
        Structure pools = of(looping(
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
        Structure fft = of(looping(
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
        Structure cycles = of(looping(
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
        Structure deep = of(looping(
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
        Structure served = of(looping(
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

    /** The ranks of a 4×3 torus hand their particles to three others in a ring, which lie anywhere among them. */
    private static Simulation withHelpers(Random random, long helpersWork) {
        List<Integer> ranks = new ArrayList<>(IntStream.range(0, 15).boxed().toList());
        Collections.shuffle(ranks, random);
        List<Integer> helpers = ranks.subList(0, 3).stream().sorted().toList();
        List<Integer> seated = ranks.subList(3, 15).stream().sorted().toList();
        Mesh mesh = new Mesh(List.of(4, 3), true);
        IntFunction<IntStream> place =
                rank -> IntStream.of(seated.indexOf(rank)).filter(at -> at >= 0);
        IntFunction<IntStream> post =
                rank -> IntStream.of(helpers.indexOf(rank)).filter(at -> at >= 0);
        return looping(
                15,
                20,
                program -> program.exchange(
                                1,
                                rank -> place.apply(rank)
                                        .map(at -> helpers.get(at / 4))
                                        .toArray(),
                                (one, other) -> 64)
                        .exchange(
                                2,
                                rank -> place.apply(rank)
                                        .flatMap(at -> IntStream.of(mesh.faces(at)))
                                        .map(seated::get)
                                        .toArray(),
                                (one, other) -> 512)
                        .exchange(
                                3,
                                rank -> post.apply(rank)
                                        .flatMap(at -> IntStream.of(at + 1, at + 2))
                                        .map(at -> helpers.get(at % 3))
                                        .toArray(),
                                (one, other) -> 256)
                        .compute(rank -> helpers.contains(rank) ? helpersWork : 100_000)
                        .exchange(
                                4,
                                rank -> post.apply(rank)
                                        .flatMap(at -> IntStream.range(4 * at, 4 * at + 4))
                                        .map(seated::get)
                                        .toArray(),
                                (one, other) -> 64));
    }

    @Test
    void ranksWithAnotherDutyMayLieAnywhereAndHaveAGridOfTheirOwn() throws IOException {
        Random random = new Random(1);
        for (int trial = 0; trial < 10; trial++) {
            Structure structure = of(withHelpers(random, 100_000));
            assertEquals(
                    List.of(
                            "4×3 torus",
                            Set.of(
                                    "hand-over: Hand-over to other ranks, 12 to 3 × 20",
                                    "halo: Halo exchange, 4 directions × 20",
                                    "halo: Halo exchange of other ranks, -x and +x × 20",
                                    "hand-over: Hand-over from other ranks, 3 to 12 × 20"),
                            20),
                    List.of(
                            gridOf(structure),
                            Set.copyOf(operationsOf(structure)),
                            structure.loops().get(0).iterations()));
        }
    }

    @Test
    void aDutyWithTooFewRanksIsAnImbalance() throws IOException {
        Delays delays = sandbox.delays(sandbox.analyse(sandbox.build(withHelpers(new Random(2), 400_000))));
        Fact first = Verdict.of(delays).findings().get(0).fact();
        assertTrue(
                first.sentence()
                        .contains("the 3 ranks outside the grid compute for 8.19 ms, and the others for 2.19 ms"),
                first.sentence());
        assertEquals("Give their work a larger share of the ranks.", first.advice());
    }

    @Test
    void ranksThatTakeTurnsAtSendingHaveOneDuty() throws IOException {
        Mesh mesh = new Mesh(List.of(2, 8), false);
        Structure structure = of(looping(
                16,
                10,
                program -> IntStream.of(0, 1)
                        .forEach(parity -> program.exchange(
                                1 + parity,
                                rank -> rank % 2 == parity ? mesh.faces(rank) : new int[0],
                                (one, other) -> 512))));
        assertEquals(16, structure.grid().orElseThrow().seating().size());
    }

    @Test
    void withoutLinesCommunicatorsTellTheDuties() throws IOException {
        Mesh mesh = new Mesh(List.of(3, 4), true);
        Otf2Text text = new Otf2Text(16, "comm 1 0,1,2,4,5,6,8,9,10,12,13,14", "comm 2 3,7,11,15");
        text.each(rank -> IntStream.range(4, 80)
                .mapToObj(shift -> {
                    int axis = shift / 2 % 2;
                    int way = shift % 2 * 2 - 1;
                    IntFunction<String> peer = step -> rank % 4 == 3
                            ? (rank / 4 + 4 + step) % 4 + " 2 0 256"
                            : mesh.along(rank - rank / 4, axis, step).sum() + " 1 0 512";
                    long at = 100L * shift;
                    return Otf2Text.call(
                            "MPI_Sendrecv",
                            at,
                            at + 20,
                            at + " send " + peer.apply(way),
                            at + 20 + " recv " + peer.apply(-way));
                })
                .collect(Collectors.joining()));
        Structure structure =
                sandbox.delays(sandbox.analyse(text.open(sandbox))).structure();
        assertEquals(
                List.of("3×4 torus", List.of(3, 7, 11)),
                List.of(
                        gridOf(structure),
                        structure.grid().orElseThrow().seating().skipped()));
    }

    @Test
    void shiftsRoundARingWithNoComputingBetweenAreOneAllgather() throws IOException {
        Structure ring = of(looping(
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
                operationsOf(of(looping(
                        20,
                        9,
                        program -> program.exchange(1, mesh::around, (one, other) -> 4)
                                .exchange(2, mesh::around, (one, other) -> 40 * one)))));
    }

    @ParameterizedTest
    @CsvSource({"3, 8", "6, 8", "5, 40", "10, 80"})
    void stagesAreWithinAStepAndARoundNumberOfStepsDoesSomethingRare(int halos, int iterations) throws IOException {
        Mesh mesh = new Mesh(List.of(3, 4), false);
        Structure structure = of(looping(12, 8, program -> {
            IntStream.range(0, halos)
                    .forEach(any -> program.compute(rank -> 10_000).exchange(1, mesh::faces, mesh::bytes));
            program.collective("MPI_Allreduce", 5);
        }));
        assertEquals(iterations, structure.loops().get(0).iterations());
    }

    @Test
    void theProgramsOwnFunctionIsTheBestBeat() throws IOException {
        Loop main = of(builder -> {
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
        Structure once = of(new Simulation(4)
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
        Structure structure = of(builder -> {
            program.feed(builder);
            builder.nodes().arrange(new Topology(List.of(4, 3), 0, places));
        });
        assertEquals(
                List.of("4×3 grid with edges", List.of("halo: Halo exchange, 4 directions × 5")),
                List.of(gridOf(structure), operationsOf(structure)));
    }
}
