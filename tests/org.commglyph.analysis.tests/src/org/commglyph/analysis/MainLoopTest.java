package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A time step with rare branches and a solver within a step have much the same calls. */
class MainLoopTest extends InLoops {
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

    /** As escript's, whose halo has one call for all uses. */
    @Test
    void aSolverWhoseTurnsGrowFewerIsWithinTheStep() throws IOException {
        for (int step = 0; step < 31; step++) {
            IntStream.range(0, 3).forEach(use -> {
                halo(1);
                reduce(10 + use);
                reduce(20 + use);
            });
            for (int turn = 48 - step / 4; turn > 0; turn--) {
                halo(1);
                IntStream.rangeClosed(2, 5).forEach(this::reduce);
            }
        }
        assertEquals(31, iterations());
    }

    /** As in ESyS-Particle or escript, which gather by hand. */
    @Test
    void aSnapshotAtARoundPaceIsNoStep() throws IOException {
        for (int step = 1; step <= 238; step++) {
            halo(1);
            reduce(2);
            reduce(3);
            for (int field = 0; field < (step % 10 == 0 ? 20 : 0); field++) {
                program.exchange(4, rank -> rank == 0 ? new int[0] : new int[] {0}, (one, other) -> 8192);
            }
        }
        assertEquals(238, iterations());
    }

    @Test
    void aLogAtGrowingIntervalsIsNoStep() throws IOException {
        for (int step = 1; step <= 1024; step++) {
            halo(1);
            halo(2);
            if (Integer.bitCount(step) == 1) {
                reduce(3);
            }
        }
        assertEquals(1024, iterations());
    }

    /** As when the step's length adapts, and the output goes by the simulated time. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aSnapshotAtNoFixedPaceIsNoStep(int seed) throws IOException {
        Random random = new Random(seed);
        for (int step = 1, due = 9; step <= 237; step++) {
            halo(1);
            reduce(2);
            if (step == due) {
                due += 8 + random.nextInt(9);
                IntStream.range(10, 30).forEach(line -> program.collective("MPI_Gather", line));
            }
        }
        assertEquals(237, iterations());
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

    /** As in Xcompact3d, which logs each stage of some steps, and writes a field after each tenth. */
    @Test
    void aLogOfSomeStagesAndAFewSnapshotsAreNoSteps() throws IOException {
        for (int turn = 0; turn < 141; turn++) {
            halo(1);
            reduce(2);
            reduce(3);
            if (turn % 15 < 3) {
                program.within("log", 4, () -> reduce(4));
            }
            if (turn % 30 == 29) {
                halo(5);
                reduce(6);
            }
        }
        assertEquals(141, iterations());
    }
}
