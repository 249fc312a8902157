package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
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
        return sandbox.structure(program).loops().get(0).iterations();
    }

    private void halo(int line) {
        halo(line, 4096L * line);
    }

    private void halo(int line, long bytes) {
        program.compute(rank -> 10_000)
                .exchange(
                        line,
                        rank -> new int[] {(rank + 1) % RANKS, (rank + RANKS - 1) % RANKS},
                        (sender, receiver) -> bytes);
    }

    private void reduce(int line) {
        program.compute(rank -> 1000).collective("MPI_Allreduce", line);
    }

    /** As in LAMMPS with a thermostat: it asks whether atoms have moved far, and if so sorts them anew. */
    private void dynamics(int seed, int steps, int printing, boolean hasFunctions, IntUnaryOperator ghosts) {
        Random random = new Random(seed);
        int sorted = 0;
        for (int step = 1, sorting = 9; step <= steps; step++) {
            reduce(1);
            if (step == sorting) {
                sorting += 8 + random.nextInt(9);
                sorted++;
                call(hasFunctions, "borders", 2, () -> {
                    reduce(20);
                    halo(21);
                });
            } else {
                long bytes = 24L * ghosts.applyAsInt(sorted);
                call(hasFunctions, "forward", 3, () -> halo(3, bytes));
            }
            reduce(4);
            if (step % printing == 0) {
                reduce(5);
            }
        }
    }

    private static IntUnaryOperator comingAndGoing(int seed) {
        int[] counts = new Random(seed).ints(100, 500, 540).toArray();
        return sorted -> counts[sorted];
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
        dynamics(seed, 437, 50, false, any -> 500);
        assertEquals(437, iterations());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void turnsBetweenWhichAtomsAreDealtOutAnewAreSteps(int seed) throws IOException {
        dynamics(seed, 437, 1000, false, comingAndGoing(seed));
        assertEquals(437, iterations());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void soAreThoseOfSeveralCallsOfOneFunction(int seed) throws IOException {
        IntStream.range(0, 3)
                .forEach(run -> program.within(
                        "run", 9, () -> dynamics(seed + run, 143, 1000, true, comingAndGoing(seed + run))));
        assertEquals(3 * 143, iterations());
    }

    /** As for the k-points of a crystal, which each have their number of plane waves. */
    @Test
    void sizesThatComeRoundAgainAreNotThoseOfAtoms() throws IOException {
        Random random = new Random(1);
        for (int point = 0; point < 27; point++) {
            solve(8 + random.nextInt(9), List.of(5000, 5200, 4900).get(point % 3));
        }
        assertEquals(27, iterations());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aMeshThatIsRefinedBeforeEachCallOfASolverHasNoAtoms(int seed) throws IOException {
        Random random = new Random(seed);
        for (int step = 0; step < 27; step++) {
            program.within("solve", 1, () -> solve(8 + random.nextInt(9), 5000 + random.nextInt(400)));
        }
        assertEquals(27, iterations());
    }

    /** Conjugate gradients, which skip the preconditioner once they have converged. */
    private void solve(int turns) {
        solve(turns, 4096);
    }

    private void solve(int turns, long bytes) {
        halo(30);
        reduce(31);
        for (int turn = 1; turn <= turns; turn++) {
            halo(32, bytes);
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
        assertEquals(230, iterations());
    }

    @Test
    void aSolversTurnsMayAddUpToHundreds() throws IOException {
        int left = 500;
        Random random = new Random(1);
        for (int step = 37; step > 0; step--) {
            int turns = step == 1 ? left : left / step - 3 + random.nextInt(7);
            left -= turns;
            reduce(1);
            IntStream.range(0, turns).forEach(any -> {
                halo(2);
                reduce(3);
                reduce(4);
            });
        }
        assertEquals(37, iterations());
    }

    /** As in LAMMPS without lines, where the reductions of the log are like that of a step. */
    @Test
    void anotherUseOfOneCallBeginsNoTurn() throws IOException {
        for (int step = 1; step <= 137; step++) {
            reduce(1);
            halo(2);
            halo(3);
            if (step % 10 == 0) {
                reduce(1);
            }
        }
        assertEquals(137, iterations());
    }

    /** As LAMMPS's "delay 4": it asks only from the fifth step after each sorting. */
    @Test
    void firstTurnsThatDoLessCountIfLaterOnesDoSoToo() throws IOException {
        for (int step = 0; step < 73; step++) {
            if (step % 15 >= 4) {
                reduce(1);
            }
            halo(2);
            halo(3);
            halo(4);
            halo(5);
        }
        assertEquals(73, iterations());
    }

    /** As in SUNDIALS without lines, where nothing but the number of reductions in a row marks a step. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aRowOfOneCallMayMarkAStep(int seed) throws IOException {
        Random random = new Random(seed);
        for (int step = 0; step < 23; step++) {
            for (int turn = 8 + random.nextInt(9); turn > 0; turn--) {
                halo(1);
                IntStream.range(0, 5).forEach(any -> reduce(2));
            }
            halo(1);
            IntStream.range(0, 2).forEach(any -> reduce(2));
        }
        assertEquals(23, iterations());
    }

    /** As in Quantum ESPRESSO: a transform for each band that has not converged, and rare branches in every step. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aStepMayDifferFromAllOthers(int seed) throws IOException {
        Random random = new Random(seed);
        for (int step = 0; step < 13; step++) {
            IntStream.rangeClosed(1, 20).forEach(this::reduce);
            IntStream.range(0, 12 + random.nextInt(30)).forEach(band -> {
                halo(30);
                halo(31);
            });
            random.ints(40, 100).distinct().limit(3).forEach(this::reduce);
        }
        assertEquals(13, iterations());
    }

    /** As in CVODE, whose Newton method mostly needs one linear solve. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aCalleeThatIsSometimesRepeatedIsNoStep(int seed) throws IOException {
        Random random = new Random(seed);
        for (int step = 0; step < 87; step++) {
            program.within(
                    "newton",
                    1,
                    () -> IntStream.range(0, random.nextInt(4) == 0 ? 2 : 1)
                            .forEach(any -> program.within("linear", 2, () -> {
                                halo(3);
                                reduce(4);
                            })));
        }
        assertEquals(87, iterations());
    }

    /** As in FEniCS, where Python calls the mesh's set-up and the solver from the same place. */
    @Test
    void anInterpretersFirstCallsAreTheSetUp() throws IOException {
        IntStream.range(10, 15)
                .forEach(line -> program.within(
                        "call", 1, () -> program.compute(rank -> 1_000_000).collective("MPI_Allreduce", line)));
        IntStream.range(0, 30)
                .forEach(step -> program.within("call", 1, () -> {
                    halo(2);
                    reduce(3);
                }));
        assertEquals(30, iterations());
    }

    /** As in GPAW, which mixes the densities of up to three earlier iterations. */
    @Test
    void firstTurnsMayLackAFewActs() throws IOException {
        for (int step = 0; step < 17; step++) {
            IntStream.range(0, 15).forEach(line -> {
                halo(10 + line);
                reduce(30 + line);
            });
            IntStream.rangeClosed(0, Math.min(step, 2)).forEach(any -> reduce(1));
        }
        assertEquals(17, iterations());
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
