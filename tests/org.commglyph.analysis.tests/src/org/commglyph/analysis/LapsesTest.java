package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.commglyph.analysis.LoopProgram.Lapse;
import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.testing.Describe;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Mpi;
import org.commglyph.testing.Sandbox;
import org.commglyph.trace.Damage;

/** A send that is skipped or added in a loop is an exception, and changes no name. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class LapsesTest {
    private record Found(Deviation deviation, int turn) {}

    private static List<String> names(Run run) {
        return run.patterns().all().stream()
                .map(pattern -> pattern.formula().label() + " x" + pattern.occurrences())
                .sorted()
                .toList();
    }

    private static List<Found> exceptions(Run run) {
        List<Found> found = new ArrayList<>();
        for (Pattern pattern : run.patterns().all()) {
            int[] occurrences = run.patterns().occurrencesOf(pattern);
            IntStream.range(0, occurrences.length)
                    .forEach(turn -> run.patterns()
                            .deviations(occurrences[turn])
                            .forEach(deviation -> found.add(new Found(deviation, turn))));
        }
        return found;
    }

    /** Which of two messages on one channel is the extra cannot always be told, so only a skip's turn is compared. */
    private static List<String> describe(Stream<Found> exceptions) {
        return exceptions
                .map(each -> each.deviation + (each.deviation.isMissing() ? " in turn " + each.turn : ""))
                .sorted()
                .toList();
    }

    private static void assertFound(LoopProgram loop, List<Lapse> lapses) throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Run plain = sandbox.analyse(loop.write(List.of()));
            Run run = sandbox.analyse(loop.write(lapses));
            StepsTest.assertCausal(run);
            assertEquals(names(plain), names(run), loop + " " + lapses);
            assertEquals(
                    describe(lapses.stream()
                            .map(lapse -> new Found(
                                    new Deviation(
                                            lapse.rank(),
                                            loop.target(lapse.direction(), lapse.rank()),
                                            lapse.times() == 0),
                                    lapse.turn()))),
                    describe(exceptions(run).stream()),
                    loop + " " + lapses);
        }
    }

    @Property(tries = 200, seed = "1")
    void oneRankSkipsOrAddsASendInAnyTurn(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        LoopProgram loop = new LoopProgram(random);
        assertFound(loop, loop.lapses(1, random));
    }

    @Property(tries = 150, seed = "2")
    void severalRanksDo(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        LoopProgram loop = new LoopProgram(random);
        assertFound(loop, loop.lapses(1 + loop.size / 10, random));
    }

    private static Run ring(Sandbox sandbox, int size, int turns, Skips skips) throws IOException {
        Mpi program = new Mpi(size);
        for (int turn = 0; turn < turns; turn++) {
            int now = turn;
            program.phase(
                    Mpi.Style.SEND_THEN_RECEIVE,
                    rank -> skips.test(rank, now) ? Mpi.NOBODY : (rank + 1) % size,
                    1,
                    size,
                    0,
                    1);
        }
        return sandbox.analyse(program.withoutLines());
    }

    private interface Skips {
        boolean test(int rank, int turn);
    }

    private static void assertRing(int size, int turns, Skips skips) throws IOException {
        List<Found> skipped = IntStream.range(0, size * turns)
                .filter(each -> skips.test(each % size, each / size))
                .mapToObj(each -> new Found(new Deviation(each % size, (each + 1) % size, true), each / size))
                .toList();
        try (Sandbox sandbox = new Sandbox()) {
            Run run = ring(sandbox, size, turns, skips);
            assertEquals(List.of("Ring +1 x" + turns), names(run));
            assertEquals(describe(skipped.stream()), describe(exceptions(run).stream()));
            assertEquals(2 * turns, run.steps().count());
        }
    }

    @Example
    void theWrapAroundOfAnyRingIsMissing() throws IOException {
        for (int size : new int[] {4, 5, 8, 16, 100}) {
            assertRing(size, 10, (rank, turn) -> rank == size - 1 && turn == 3);
        }
    }

    @Example
    void neighboursSkipTogether() throws IOException {
        assertRing(32, 10, (rank, turn) -> rank >= 4 && rank < 8 && turn == 3);
    }

    @Example
    void everyRankSkipsInTurn() throws IOException {
        assertRing(16, 16, (rank, turn) -> rank == 3 * turn % 16);
    }

    @Example
    void nearlyEveryRankSkipsNowAndThen() throws IOException {
        assertRing(64, 100, (rank, turn) -> new Random(7919L * (100 * rank + turn)).nextInt(64) == 0);
    }

    @Example
    void aRankSkipsMostTurns() throws IOException {
        assertRing(16, 12, (rank, turn) -> rank == 5 && turn % 4 != 1);
    }

    @Example
    void aMessageToAnotherRankIsExtra() throws IOException {
        Mpi program = new Mpi(16);
        for (int turn = 0; turn < 10; turn++) {
            program.phase(Mpi.Style.SEND_THEN_RECEIVE, Mpi.shift(16, 1, 16, true), 1, 16, 0, 1);
            if (turn == 3) {
                program.send(5, 11, 0, 1).receive(11, 5, 0, 2);
            }
        }
        try (Sandbox sandbox = new Sandbox()) {
            Run run = sandbox.analyse(program);
            assertEquals(List.of("Ring +1 x10"), names(run));
            assertEquals(List.of(new Found(new Deviation(5, 11, false), 3)), exceptions(run));
        }
    }

    @Example
    void aPairThatSitsOutATurnLeavesNoSignOfWhichAndThatIsSaid() throws IOException {
        Mpi program = new Mpi(16);
        for (int turn = 0; turn < 10; turn++) {
            int idle = turn == 3 ? 2 : Mpi.NOBODY;
            program.phase(Mpi.Style.SEND_THEN_RECEIVE, rank -> rank / 2 == idle ? Mpi.NOBODY : rank ^ 1, 1, 2, 0, 1);
        }
        try (Sandbox sandbox = new Sandbox()) {
            Run run = sandbox.analyse(program);
            assertEquals(List.of("Exchange 1 x10 2 missing"), Describe.patterns(run));
            assertEquals(
                    List.of(Damage.Kind.UNPLACED_LAPSE),
                    run.damage().stream().map(Damage::kind).toList());
        }
    }

    /** Its owning row and column move on, so no call of it has a rule. */
    @Example
    void linpackHasNoExceptions() throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Run run = sandbox.analyse(sandbox.open(Inputs.shared("traces/applications/hpl-smpi-24")));
            assertEquals(List.of(), exceptions(run));
        }
    }
}
