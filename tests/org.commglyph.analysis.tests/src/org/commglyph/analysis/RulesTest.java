package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.findings.Finding;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mesh;
import org.commglyph.testing.Simulation;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

/** Each program has one fault, and the first finding is that. */
class RulesTest extends InSandbox {
    private static final Mesh MESH = new Mesh(List.of(4, 5), false);
    private static final long WORK = 1_000_000;

    private interface Load {
        long of(int step, int rank);
    }

    private static Simulation stencil(Simulation program, int steps, Load load) {
        IntStream.range(0, steps)
                .forEach(step -> program.compute(rank -> load.of(step, rank))
                        .exchange(1, MESH::faces, MESH::bytes)
                        .collective("MPI_Allreduce", 5));
        return program;
    }

    private static Simulation stencil(Load load) {
        return stencil(new Simulation(MESH.size()), 24, load);
    }

    /** {@code gain} is what the run would take less without the fault, within a fiftieth. */
    private Verdict assertFirst(Simulation program, Finding.Type type, long gain, String... words) throws IOException {
        Verdict verdict = Verdict.of(sandbox.delays(sandbox.analyse(sandbox.build(program))));
        Finding first = verdict.findings().get(0);
        assertEquals(type, first.type(), first.text());
        assertEquals(gain, verdict.gainOf(first), gain / 50.0, first.text());
        Stream.of(words).forEach(part -> assertTrue(first.text().contains(part), first.text()));
        return verdict;
    }

    @Test
    void aSerialSetUp() throws IOException {
        Simulation program = new Simulation(MESH.size())
                .compute(rank -> rank == 0 ? 20 * WORK : 0)
                .collective("MPI_Bcast", 9);
        Verdict verdict = assertFirst(
                stencil(program, 24, (step, rank) -> WORK),
                Finding.Type.SERIAL_PHASE,
                19 * WORK,
                "The set-up is serial",
                "for rank 0",
                "MPI_Bcast (test.c:9)");
        assertEquals(1, verdict.findings().size());
    }

    @Test
    void aCrowdedColumnThatMoves() throws IOException {
        assertFirst(
                stencil((step, rank) -> rank % 4 == step / 8 ? 3 * WORK : WORK),
                Finding.Type.IMBALANCE,
                24 * 3 * WORK / 2,
                "one column of the grid computes 2.0 times as much as the mean",
                "from x = 0 to 1 to 2",
                "before the halo exchange (test.c:1)");
    }

    @Test
    void aCrowdIsNamedByItsPlaceOnTheGrid() throws IOException {
        assertFirst(
                stencil((step, rank) -> rank < 8 ? 2 * WORK + rank * step % 7 : WORK),
                Finding.Type.IMBALANCE,
                24 * 6 * WORK / 10,
                "the grid's rows at y = 0, 1 compute 1.4 times");
        assertFirst(
                stencil((step, rank) -> rank % 4 < 2 && rank < 8 ? 2 * WORK : WORK),
                Finding.Type.IMBALANCE,
                24 * 8 * WORK / 10,
                "the ranks at x = 0, 1 and y = 0, 1 compute");
    }

    @Test
    void aCheckpointOnOneRankIsAPeriodicCost() throws IOException {
        assertFirst(
                stencil((step, rank) -> rank == 0 && step % 5 == 3 ? 9 * WORK : WORK),
                Finding.Type.PERIODIC_COST,
                5 * 76 * WORK / 10,
                "Every 5th iteration rank 0 computes 7.60 ms longer");
    }

    @Test
    void aSlowNode() throws IOException {
        assertFirst(
                stencil(new Simulation(MESH.size()).onNodesOf(5), 24, (step, rank) -> rank / 5 == 2 ? 2 * WORK : WORK),
                Finding.Type.SLOW_NODE,
                24 * 3 * WORK / 4,
                "the 5 ranks of node n2");
    }

    @Test
    void aDelayInTheComputingThatEndsAnIterationIsInThatOne() throws IOException {
        Simulation program = new Simulation(MESH.size()).collective("MPI_Bcast", 9);
        IntStream.range(0, 24)
                .forEach(step -> program.exchange(1, MESH::faces, MESH::bytes)
                        .compute(rank -> step == 13 && rank == 6 ? 11 * WORK : WORK));
        Verdict verdict =
                Verdict.of(sandbox.delays(sandbox.analyse(sandbox.build(program.collective("MPI_Reduce", 7)))));
        String text = verdict.findings().get(0).text();
        assertTrue(text.contains("Rank 6 starts a 10.0 ms delay in iteration 13"), text);
    }

    @Test
    void aTraceThatBeginsWithItsLoopHasADelayWithinTheIterationThatItNames() throws IOException {
        Simulation program = stencil(
                Simulation.withoutInit(MESH.size()), 24, (step, rank) -> step == 13 && rank == 6 ? 11 * WORK : WORK);
        Verdict verdict = Verdict.of(sandbox.delays(sandbox.analyse(sandbox.build(program))));
        String text = verdict.findings().get(0).text();
        assertTrue(text.contains("Rank 6 starts a 10.0 ms delay in iteration 13"), text);
        assertEquals(
                11 * WORK,
                verdict.delays().structure().iterations(13, 13).get(0).length(),
                WORK / 10.0);
    }

    @Test
    void oneDelayIsInTheUsersIterationAndManyAreNoiseOnce() throws IOException {
        assertFirst(
                stencil((step, rank) -> step == 13 && rank == 6 ? 11 * WORK : WORK),
                Finding.Type.DELAY,
                19 * WORK / 2,
                "Rank 6 starts a 10.0 ms delay in iteration 13");
        Verdict noisy = assertFirst(
                stencil((step, rank) -> rank == step * 7 % 20 ? 3 * WORK : WORK),
                Finding.Type.NOISE,
                24 * 19 * WORK / 10,
                "another rank in each iteration");
        assertEquals(1, noisy.findings().size());
    }

    @Test
    void longIterationsAPeriodicCostAndSlowing() throws IOException {
        assertFirst(
                stencil((step, rank) -> step == 0 || step == 7 ? 4 * WORK : WORK),
                Finding.Type.LONG_ITERATIONS,
                3 * WORK,
                "Iteration 7 takes 4.00 ms against the usual 1.00 ms");
        assertFirst(
                stencil((step, rank) -> step % 5 == 4 ? 4 * WORK : WORK),
                Finding.Type.PERIODIC_COST,
                12 * WORK,
                "Every 5th iteration takes 4.00 ms");
        assertFirst(
                stencil((step, rank) -> WORK + Math.max(0, step - 5) * WORK / 10),
                Finding.Type.SLOWING,
                171 * WORK / 10,
                "grow slower, from 1.00 ms");
    }

    @Test
    void aSweepFillsAndDrains() throws IOException {
        // The front takes 3 + 4 hops more than a rank's own 6 stages.
        Simulation program = new Simulation(MESH.size());
        IntFunction<int[]> onwards = rank ->
                IntStream.of(0, 1).flatMap(axis -> MESH.along(rank, axis, 1)).toArray();
        IntStream.range(0, 10).forEach(step -> {
            IntStream.range(0, 6)
                    .forEach(stage -> program.sweep(1, program.ranks().toArray(), onwards, WORK));
            program.collective("MPI_Allreduce", 5);
        });
        assertFirst(
                program,
                Finding.Type.FILL_AND_DRAIN,
                10 * 7 * WORK,
                "The sweep (test.c:1)",
                "7 hops",
                "MPI_Allreduce (test.c:5)");
    }

    @Test
    void latencyShowsAsReductionsInARowSmallMessagesOrAHaloThatCouldOverlap() throws IOException {
        Simulation reductions = new Simulation(MESH.size()).withLatency(WORK / 5);
        Simulation small = new Simulation(MESH.size()).withLatency(WORK / 5);
        Simulation large = new Simulation(MESH.size()).withLatency(WORK / 5);
        IntStream.range(0, 10).forEach(step -> {
            reductions.compute(rank -> WORK).collective("MPI_Allreduce", 4);
            IntStream.range(0, 3).forEach(any -> reductions.collective("MPI_Allreduce", 5));
            small.compute(rank -> WORK).exchange(1, MESH::faces, (one, other) -> one % 2 * 8);
            large.compute(rank -> WORK).exchange(1, MESH::faces, (one, other) -> 1 << 20);
        });
        assertFirst(
                reductions,
                Finding.Type.REDUCTIONS_IN_A_ROW,
                6 * WORK,
                "MPI_Allreduce (test.c:5) comes straight after another reduction 30 times");
        assertFirst(small, Finding.Type.SMALL_MESSAGES, 2 * WORK, "620 messages", "50% of them are empty");
        assertFirst(large, Finding.Type.NO_OVERLAP, 2 * WORK, "no rank computes meanwhile");
    }

    @Test
    void theFindingsOfAPartAreOfThatPart() throws IOException {
        Delays delays = sandbox.delays(
                sandbox.analyse(sandbox.build(stencil((step, rank) -> step == 13 && rank == 6 ? 11 * WORK : WORK))));
        IntFunction<Finding.Type> firstIn =
                iteration -> Verdict.of(delays, delays.structure().iterations(iteration, iteration), Progress.NONE)
                        .findings()
                        .get(0)
                        .type();
        assertEquals(Finding.Type.DELAY, firstIn.apply(13));
        assertNotEquals(Finding.Type.DELAY, firstIn.apply(12));
    }
}
