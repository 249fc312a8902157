package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which turns of a loop count, where real programs do not repeat themselves exactly. */
class IterationsTest extends InLoops {
    /** As in LAMMPS without lines, where every 20th step has nothing in common with the others. */
    @ParameterizedTest
    @ValueSource(ints = {230, 240})
    void somethingRareMayTakeThePlaceOfEveryTwentiethStep(int steps) throws IOException {
        for (int step = 1; step <= steps; step++) {
            halo(step % 20 == 0 ? 3 : 1);
            halo(step % 20 == 0 ? 4 : 2);
        }
        assertEquals(steps, iterations());
    }

    @ParameterizedTest
    @ValueSource(ints = {24, 39})
    void whatIsAddedToEverySoManyStepsIsNoStep(int pace) throws IOException {
        for (int step = 1; step <= 240; step++) {
            halo(1);
            reduce(2);
            if (step % pace == 0) {
                halo(9);
            }
        }
        assertEquals(240, iterations());
    }

    @Test
    void aFunctionsCallCountsOnceWhateverItDoes() throws IOException {
        IntStream.rangeClosed(1, 240).forEach(step -> program.within("step", 1, () -> halo(step % 39 == 0 ? 9 : 1)));
        assertEquals(240, iterations());
    }

    @Test
    void stepsThatSpinUpCount() throws IOException {
        IntStream.range(0, 100)
                .forEach(step -> program.within("step", 1, () -> {
                    halo(1);
                    if (step >= 40) {
                        halo(2);
                        reduce(3);
                    }
                }));
        assertEquals(100, iterations());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aRowOfAnyLengthMarksNothing(int seed) throws IOException {
        Random random = new Random(seed);
        for (int step = 0; step < 121; step++) {
            halo(1);
            halo(2);
            IntStream.range(0, step == 0 ? 3 : 3 + random.nextInt(6)).forEach(any -> reduce(3));
        }
        assertEquals(121, iterations());
    }

    @Test
    void aBriefLoopAfterUnevenStepsIsNoMainLoop() throws IOException {
        for (int step = 0; step < 12; step++) {
            program.compute(rank -> 3_000_000);
            reduce(10);
            IntStream.range(0, 3 + step * step % 7).forEach(any -> {
                halo(11);
                reduce(12);
                reduce(13);
            });
        }
        IntStream.range(0, 200).forEach(turn -> {
            halo(1);
            halo(2);
        });
        assertEquals(12, iterations());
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

    /** As in deal.II, which refines its mesh level by level, and takes longer for that than for a short run. */
    @Test
    void unevenTurnsBeforeVastlyMoreEvenOnesAreTheSetUp() throws IOException {
        for (int level = 0; level < 12; level++) {
            program.compute(rank -> 2_000_000);
            reduce(10);
            IntStream.range(0, 3 + level * level % 7).forEach(any -> {
                halo(11);
                reduce(12);
                reduce(13);
            });
        }
        IntStream.range(0, 597).forEach(step -> {
            halo(1);
            halo(2);
        });
        assertEquals(597, iterations());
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
}
