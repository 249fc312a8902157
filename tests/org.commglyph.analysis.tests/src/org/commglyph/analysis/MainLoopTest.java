package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A time step with rare branches and a solver within a step have much the same calls. Each test takes a seed. */
class MainLoopTest extends InSandbox {
    private static final int RANKS = 6;

    private final Simulation program = new Simulation(RANKS);

    private int iterations() throws IOException {
        return sandbox.delays(sandbox.analyse(sandbox.build(program)))
                .structure()
                .loops()
                .get(0)
                .iterations();
    }

    private void halo(int line) {
        program.compute(rank -> 10_000)
                .exchange(
                        line,
                        rank -> new int[] {(rank + 1) % RANKS, (rank + RANKS - 1) % RANKS},
                        (sender, receiver) -> 4096L * line);
    }

    private void reduce(int line) {
        program.compute(rank -> 1000).collective("MPI_Allreduce", line);
    }

    /** As in LAMMPS with a thermostat: it asks whether atoms have moved far, and if so sorts them anew. */
    private void dynamics(int seed, int steps, int printing, boolean hasFunctions) {
        Random random = new Random(seed);
        for (int step = 1, sorting = 9; step <= steps; step++) {
            reduce(1);
            if (step == sorting) {
                sorting += 8 + random.nextInt(9);
                call(hasFunctions, "borders", 2, () -> {
                    reduce(20);
                    halo(21);
                });
            } else {
                call(hasFunctions, "forward", 3, () -> halo(3));
            }
            reduce(4);
            if (step % printing == 0) {
                reduce(5);
            }
        }
    }

    private void call(boolean isRecorded, String function, int line, Runnable body) {
        if (isRecorded) {
            program.within(function, line, body);
        } else {
            body.run();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void theTurnsThatAProgramCountsAreItsSteps(int seed) throws IOException {
        dynamics(seed, 437, 50, false);
        assertEquals(437, iterations());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void whatACallerDoesInPlaceOfAFunctionIsABranch(int seed) throws IOException {
        program.within("run", 9, () -> dynamics(seed, 437, 1000, true));
        assertEquals(437, iterations());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void hundredsOfTurnsAreWhatAUserAskedFor(int seed) throws IOException {
        dynamics(seed, 400, 1000, false);
        assertEquals(400, iterations());
    }

    /** Conjugate gradients, which skip the preconditioner once they have converged. */
    private void solve(int turns) {
        halo(30);
        reduce(31);
        for (int turn = 1; turn <= turns; turn++) {
            halo(32);
            reduce(33);
            reduce(34);
            if (turn < turns) {
                program.within("precondition", 35, () -> halo(35));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aSolverIsWithinTheStep(int seed) throws IOException {
        Random random = new Random(seed);
        for (int step = 1; step <= 43; step++) {
            program.within("solve", 1, () -> solve(8 + random.nextInt(9)));
            if (step % 10 == 0) {
                reduce(2);
            }
        }
        assertEquals(43, iterations());
    }

    /** As in LAMMPS without lines, where every 20th step has nothing in common with the others. */
    @Test
    void somethingRareMayTakeThePlaceOfEveryTwentiethStep() throws IOException {
        for (int step = 1; step <= 230; step++) {
            halo(step % 20 == 0 ? 3 : 1);
            halo(step % 20 == 0 ? 4 : 2);
        }
        assertEquals(230, iterations(), 230 / 20);
    }

    /** As in a lattice-Boltzmann code with a call for each population. */
    @Test
    void nineteenHalosAndAReductionAreOneStep() throws IOException {
        for (int step = 0; step < 23; step++) {
            IntStream.range(0, 19).forEach(any -> halo(1));
            reduce(2);
        }
        assertEquals(23, iterations());
    }

    /** Four ranks in a ring hand something over to two others in each step, and do more at no fixed pace. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void whatAnotherDutyTakesPartInIsAStep(int seed) throws IOException {
        Random random = new Random(seed);
        int[] none = {};
        IntConsumer ring = line -> program.compute(rank -> 10_000)
                .exchange(
                        line,
                        rank -> rank < 4 ? new int[] {(rank + 1) % 4, (rank + 3) % 4} : none,
                        (one, other) -> 4096);
        for (int step = 1, sorting = 9; step <= 137; step++) {
            if (step == sorting) {
                sorting += 8 + random.nextInt(9);
                ring.accept(1);
                reduce(2);
            }
            ring.accept(3);
            program.exchange(4, rank -> rank < 4 ? new int[] {4 + rank / 2} : none, (one, other) -> 512);
            reduce(5);
        }
        assertEquals(137, iterations());
    }

    /** As OpenFOAM's runTime.run(). */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aLoopsConditionIsCalledOnceMore(int seed) throws IOException {
        Random random = new Random(seed);
        Runnable condition = () -> program.within("run", 1, () -> reduce(1));
        for (int step = 1; step <= 26; step++) {
            condition.run();
            halo(2);
            solve(8 + random.nextInt(9));
        }
        condition.run();
        program.collective("MPI_Barrier", 3);
        assertEquals(26, iterations());
    }

    /** As OpenFOAM's turbulence model, whose solver takes a second turn now and then. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aFunctionThatEndsEachStepMayHaveABranch(int seed) throws IOException {
        Random random = new Random(seed);
        for (int step = 1; step <= 37; step++) {
            halo(2);
            solve(8 + random.nextInt(9));
            program.within("correct", 1, () -> {
                halo(3);
                reduce(4);
                if (random.nextInt(3) == 0) {
                    reduce(5);
                }
            });
        }
        program.collective("MPI_Barrier", 6);
        assertEquals(37, iterations());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void newtonsMethodBesideTheTimeLoopIsNoBranch(int seed) throws IOException {
        Random random = new Random(seed);
        program.within(
                "main",
                9,
                () -> IntStream.range(0, 23).forEach(step -> {
                    halo(1);
                    reduce(2);
                    for (int left = 3 + random.nextInt(4); left >= 0; left--) {
                        halo(3);
                        reduce(4);
                        if (left > 0) {
                            program.within("update", 5, () -> solve(3 + random.nextInt(9)));
                        }
                    }
                }));
        assertEquals(23, iterations());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aSolverThatAlwaysReachesItsLimitIsWithinTheStep(int seed) throws IOException {
        Random random = new Random(seed);
        for (int step = 1; step <= 23; step++) {
            reduce(1);
            for (int[] solver : new int[][] {{2, 3 + random.nextInt(10)}, {4, 50}}) {
                IntStream.range(0, solver[1]).forEach(any -> {
                    halo(solver[0]);
                    reduce(solver[0] + 1);
                });
            }
        }
        assertEquals(23, iterations());
    }

    /** As in WRF, whose three stages have ten small steps together. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void stagesOfUnequalLengthsAreNoBranches(int seed) throws IOException {
        Random random = new Random(seed);
        for (int step = 1; step <= 23; step++) {
            IntStream.of(2, 3, 5).forEach(small -> {
                halo(1);
                IntStream.range(0, small).forEach(any -> halo(2));
            });
            halo(3);
            halo(4);
            reduce(5);
            if (random.nextInt(4) == 0) {
                program.collective("MPI_Bcast", 6);
            }
        }
        assertEquals(23, iterations());
    }
}
