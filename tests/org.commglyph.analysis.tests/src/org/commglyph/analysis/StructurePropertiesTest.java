package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Costs;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.findings.Finding;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.formulas.Grid;
import org.commglyph.analysis.program.Loop;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.OperationKind;
import org.commglyph.analysis.program.Phase;
import org.commglyph.analysis.program.Structure;
import org.commglyph.testing.Mesh;
import org.commglyph.testing.Sandbox;
import org.commglyph.testing.Simulation;

/** Generated programs get their description back. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class StructurePropertiesTest {
    private enum Way {
        AT_ONCE,
        BY_AXIS,
        BY_DIRECTION,
        WITH_CORNERS
    }

    private static void halo(Simulation program, Mesh mesh, Way way, boolean isWrapped) {
        IntStream axes = IntStream.range(0, mesh.lengths().size());
        switch (way) {
            case AT_ONCE -> program.exchange(1, mesh::faces, mesh::bytes);
            case WITH_CORNERS -> program.exchange(1, mesh::around, mesh::bytes);
            case BY_AXIS ->
                axes.forEach(axis ->
                        program.exchange(isWrapped ? 1 : 1 + axis, rank -> mesh.bothAlong(rank, axis), mesh::bytes));
            default ->
                axes.forEach(axis -> IntStream.of(-1, 1)
                        .forEach(step -> program.exchange(
                                isWrapped ? 1 : 2 + 3 * axis + step,
                                rank -> mesh.along(rank, axis, step).toArray(),
                                mesh::bytes)));
        }
    }

    /** At least one axis has three ranks or more, or else the trace may not tell. */
    private static Mesh meshOf(Random random) {
        int axes = 1 + random.nextInt(3);
        List<Integer> lengths =
                new ArrayList<>(random.ints(axes, 2, axes == 3 ? 6 : 14).boxed().toList());
        lengths.set(random.nextInt(axes), 4 + random.nextInt(4));
        return new Mesh(lengths, random.nextBoolean());
    }

    private static void check(Simulation program, Consumer<Verdict> test) throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            test.accept(Verdict.of(sandbox.delays(sandbox.analyse(sandbox.build(program)))));
        }
    }

    @Property(tries = 60, seed = "1")
    void aStencilCodeHasItsGridItsHaloAndItsLoop(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Mesh mesh = meshOf(random);
        Way way = Way.values()[random.nextInt(Way.values().length)];
        boolean isWrapped = random.nextBoolean();
        boolean reduces = random.nextBoolean();
        int steps = 12 + random.nextInt(14);
        Simulation program =
                random.nextInt(3) == 0 ? new Simulation(mesh.size()).withoutLines() : new Simulation(mesh.size());
        program.compute(rank -> 50_000).collective("MPI_Bcast", 20).collective("MPI_Bcast", 21);
        int extras = 0;
        for (int step = 0; step < steps; step++) {
            halo(program.compute(rank -> 10_000 + random.nextInt(3000)), mesh, way, isWrapped);
            if (reduces) {
                program.collective("MPI_Allreduce", 30);
            }
            if (step > 2 && step < steps - 3 && extras < steps / 6 && random.nextInt(6) == 0) {
                program.collective("MPI_Gather", 31);
                extras++;
            }
        }
        program.compute(rank -> 20_000).collective("MPI_Reduce", 40);
        String name = mesh + " " + way + " " + isWrapped;
        check(program, verdict -> {
            Structure structure = verdict.structure();
            Grid grid =
                    structure.grid().orElseThrow(() -> new AssertionError(name)).grid();
            assertEquals(List.of(mesh.lengths(), mesh.wraps()), List.of(grid.lengths(), grid.isTorus()), name);
            List<Operation> sending = structure.operations().stream()
                    .filter(each -> !each.isCollective())
                    .toList();
            assertEquals(
                    List.of(OperationKind.HALO + " × " + steps),
                    sending.stream()
                            .map(each -> each.kind() + " × " + each.steps().length)
                            .toList(),
                    name);
            assertEquals(
                    program.ranks()
                            .map(rank ->
                                    (int) IntStream.of(way == Way.WITH_CORNERS ? mesh.around(rank) : mesh.faces(rank))
                                            .distinct()
                                            .count())
                            .max()
                            .orElseThrow(),
                    sending.get(0).volume().neighbours(),
                    name);
            assertEquals(steps, structure.loops().get(0).iterations(), name);
            assertEquals(
                    List.of(Phase.Type.SETUP, Phase.Type.LOOP, Phase.Type.OUTPUT),
                    structure.phases().stream().map(Phase::type).toList(),
                    name);
            assertAddsUp(verdict);
        });
    }

    /** The phases cover the run, every message is in one operation, and no second is in two findings. */
    private static void assertAddsUp(Verdict verdict) {
        Accounts accounts = verdict.accounts().orElseThrow();
        Costs costs = verdict.costs().orElseThrow();
        for (Account account : Account.ALL) {
            assertEquals(
                    accounts.of(account),
                    costs.all().stream()
                            .flatMapToLong(own -> IntStream.range(0, own.turns())
                                    .mapToLong(turn -> own.breakdown(turn).of(account)))
                            .sum());
        }
        assertEquals(
                verdict.structure().run().trace().messages().count(),
                verdict.operations().stream()
                        .mapToLong(each -> verdict.sum(each, OperationCost::messages))
                        .sum());
        Set<Finding.Type> ofComputing =
                EnumSet.of(Finding.Type.LONG_ITERATIONS, Finding.Type.PERIODIC_COST, Finding.Type.SLOWING);
        assertTrue(verdict.findings().stream()
                        .filter(each -> !ofComputing.contains(each.type()))
                        .mapToLong(each -> Math.max(0, each.cost()))
                        .sum()
                <= accounts.total() - accounts.of(Account.COMPUTING));
    }

    @Property(tries = 30, seed = "2")
    void randomPartnersGetNoGridAndNoHalo(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int ranks = List.of(8, 12, 16, 24, 27, 64, 200).get(random.nextInt(7));
        int partners = 1 + random.nextInt(3);
        Simulation program = random.nextBoolean() ? new Simulation(ranks).withoutLines() : new Simulation(ranks);
        for (int step = 0; step < 20; step++) {
            List<int[]> targets = program.ranks()
                    .mapToObj(rank -> random.ints(0, ranks)
                            .filter(other -> other != rank)
                            .distinct()
                            .limit(partners)
                            .toArray())
                    .toList();
            program.compute(rank -> 1000)
                    .exchange(1, targets::get, (one, other) -> 64)
                    .collective("MPI_Allreduce", 5);
        }
        check(program, verdict -> {
            assertEquals(Optional.empty(), verdict.structure().grid());
            assertEquals(
                    Set.of(OperationKind.OTHER, OperationKind.REDUCTION),
                    verdict.operations().stream().map(Operation::kind).collect(Collectors.toSet()));
            assertAddsUp(verdict);
        });
    }

    @Property(tries = 15, seed = "3")
    void aFixedGraphIsAnUnstructuredHaloAndASolverIsAnInnerLoop(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int ranks = 12 + random.nextInt(150);
        List<TreeSet<Integer>> graph = IntStream.range(0, ranks)
                .mapToObj(any -> new TreeSet<Integer>())
                .toList();
        IntStream.range(0, ranks)
                .forEach(rank -> random.ints(0, ranks)
                        .filter(other -> other != rank)
                        .limit(2)
                        .forEach(other -> {
                            graph.get(rank).add(other);
                            graph.get(other).add(rank);
                        }));
        int[] turns = random.ints(6, 4, 12).toArray();
        turns[1] = turns[0] + 1;
        turns[3] = turns[2] + 1;
        Simulation program = new Simulation(ranks);
        for (int count : turns) {
            program.compute(rank -> 5000).collective("MPI_Allreduce", 9);
            IntStream.range(0, count)
                    .forEach(any -> program.compute(rank -> 1000)
                            .exchange(
                                    1,
                                    rank -> graph.get(rank).stream()
                                            .mapToInt(Integer::intValue)
                                            .toArray(),
                                    (one, other) -> 8 * (one + other))
                            .collective("MPI_Allreduce", 5)
                            .collective("MPI_Allreduce", 6));
        }
        check(program, verdict -> {
            assertEquals(Optional.empty(), verdict.structure().grid());
            Operation halo = verdict.structure().operations().get(0);
            assertEquals(
                    List.of(
                            "Unstructured halo, symmetric",
                            graph.stream().mapToInt(Set::size).max().orElseThrow()),
                    List.of(halo.label(), halo.volume().neighbours()));
            assertEquals(
                    List.of(turns.length, IntStream.of(turns).sum()),
                    verdict.structure().loops().stream().map(Loop::iterations).toList());
        });
    }
}
