package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.order.steps.Steps;
import org.commglyph.testing.Describe;
import org.commglyph.testing.Mpi;
import org.commglyph.testing.Sandbox;
import org.commglyph.trace.Damage;

class StepsTest {
    /** Random phases of a program, with what each should be called. */
    private record Scenario(Mpi program, List<String> labels, List<Mpi.Style> styles) {
        static Scenario of(long seed, boolean withTags) {
            Random random = new Random(seed);
            int group = 2 + random.nextInt(9);
            int size = group * (2 + random.nextInt(5));
            int iterations = 2 + random.nextInt(3);
            boolean barriers = random.nextBoolean();
            List<Consumer<Mpi>> phases = new ArrayList<>();
            List<String> labels = new ArrayList<>();
            List<Mpi.Style> styles = new ArrayList<>();
            for (int phase = 1 + random.nextInt(5); phase > 0; phase--) {
                int members = random.nextBoolean() ? group : size;
                boolean wraps = random.nextBoolean();
                // Without tags, two opposite offsets that add up to a group would be a ring in even/odd order.
                int farthest = wraps
                        ? members / 2
                        : withTags ? Math.min(members - 1, size - 2) : Math.max(1, (members - 1) / 2);
                int stride =
                        (random.nextBoolean() || !withTags && members == 2 ? 1 : -1) * (1 + random.nextInt(farthest));
                Mpi.Style drawn = Mpi.Style.values()[random.nextInt(Mpi.Style.values().length)];
                Mpi.Style style = !withTags && drawn == Mpi.Style.ANY_SOURCE ? Mpi.Style.SENDRECV : drawn;
                int line = 10 * phase;
                phases.add(program -> program.phase(
                        style, Mpi.shift(size, stride, members, wraps), stride, members, withTags ? line : 0, line));
                String groups = members == size ? "" : ", groups of " + members;
                String name = String.format("%s %+d%s", wraps ? "Ring" : "Offset", stride, groups);
                labels.add((wraps && 2 * Math.abs(stride) == members ? "Exchange " + Math.abs(stride) : name) + " x"
                        + iterations);
                styles.add(style);
            }
            Mpi program = new Mpi(size);
            for (int turn = 0; turn < iterations * phases.size(); turn++) {
                phases.get(turn % phases.size()).accept(program);
                if (barriers) {
                    program.all("MPI_Barrier", 99);
                }
            }
            return new Scenario(program, labels, styles);
        }
    }

    static void assertCausal(Run run) {
        Steps steps = run.steps();
        for (int rank = 0; rank < run.trace().ranks(); rank++) {
            for (int operation = steps.moves().first(rank);
                    operation < steps.moves().first(rank + 1);
                    operation++) {
                assertTrue(
                        steps.of(operation) > (operation == steps.moves().first(rank) ? -1 : steps.of(operation - 1)));
            }
        }
        long backward = IntStream.range(0, run.trace().messages().count())
                .filter(each -> steps.ofSend(each) >= steps.ofReceive(each))
                .count();
        assertTrue(backward <= cycles(run));
        assertEquals(
                run.trace().messages().count(),
                run.patterns().all().stream().mapToLong(Pattern::messages).sum());
    }

    private static long cycles(Run run) {
        return run.steps().damage().stream()
                .filter(each -> each.kind() == Damage.Kind.CYCLIC_MESSAGE)
                .mapToLong(Damage::count)
                .sum();
    }

    private static List<Integer> allSteps(Run run) {
        return IntStream.range(0, run.steps().moves().count())
                .mapToObj(run.steps()::of)
                .toList();
    }

    private static void assertAligned(Run run, Scenario scenario) {
        assertCausal(run);
        assertEquals(List.of(), run.steps().damage());
        // Phases on different ranks may come in either order.
        List<String> labels = Describe.patterns(run);
        assertEquals(
                scenario.labels.stream().sorted().toList(),
                labels.stream().sorted().toList());
        List<Pattern> patterns = run.patterns().all().stream()
                .filter(pattern -> pattern.messages() > 0)
                .toList();
        for (int phase = 0; phase < patterns.size(); phase++) {
            String label = labels.get(phase);
            boolean evenOdd = IntStream.range(0, labels.size())
                    .anyMatch(each ->
                            scenario.labels.get(each).equals(label) && scenario.styles.get(each) == Mpi.Style.EVEN_ODD);
            for (int occurrence : run.patterns().occurrencesOf(patterns.get(phase))) {
                long sendSteps = IntStream.of(run.patterns().occurrences().messages(occurrence))
                        .map(run.steps()::ofSend)
                        .distinct()
                        .count();
                assertTrue(sendSteps <= (evenOdd ? 2 : 1), label + " takes " + sendSteps + " steps");
            }
        }
    }

    @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void equivalentSendsShareAStepInEveryStyle(
            @ForAll long seed, @ForAll boolean hasLines, @ForAll boolean losesCompletions) throws IOException {
        Scenario scenario = Scenario.of(seed, true);
        Mpi program = hasLines ? scenario.program : scenario.program.withoutLines();
        try (Sandbox sandbox = new Sandbox()) {
            assertAligned(sandbox.analyse(losesCompletions ? program.losingCompletions() : program), scenario);
        }
    }

    @Property(tries = 200, seed = "2", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void linesAloneAreEnough(@ForAll long seed) throws IOException {
        Scenario scenario = Scenario.of(seed, false);
        try (Sandbox sandbox = new Sandbox()) {
            assertAligned(sandbox.analyse(scenario.program), scenario);
        }
    }

    @Property(tries = 100, seed = "3", shrinking = ShrinkingMode.OFF)
    void clockSkewChangesNothing(@ForAll long seed, @ForAll boolean regular) throws IOException {
        Mpi program = (regular ? Scenario.of(seed, true).program : chaos(new Random(seed), true)).losingCompletions();
        Random random = new Random(seed);
        try (Sandbox sandbox = new Sandbox()) {
            Run plain = sandbox.analyse(program);
            Run skewed = sandbox.analyse(program.skewed(rank -> random.nextInt(2_000_000) - 1_000_000));
            assertEquals(allSteps(plain), allSteps(skewed));
            assertEquals(plain.patterns().all(), skewed.patterns().all());
        }
    }

    @Property(tries = 300, seed = "4", shrinking = ShrinkingMode.OFF)
    void causalityHoldsInAnyRunThatCouldHappen(@ForAll long seed, @ForAll boolean losesCompletions) throws IOException {
        Mpi program = chaos(new Random(seed), true);
        try (Sandbox sandbox = new Sandbox()) {
            Run run = sandbox.analyse(losesCompletions ? program.losingCompletions() : program);
            assertCausal(run);
            assertEquals(0, cycles(run));
        }
    }

    @Property(tries = 100, seed = "5", shrinking = ShrinkingMode.OFF)
    void anImpossibleTraceIsStillOrderedAndItsCyclesAreCounted(@ForAll long seed) throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            assertCausal(sandbox.analyse(chaos(new Random(seed), false)));
        }
    }

    /** Random calls. If {@code possible}, a message is received only after it was sent. */
    private static Mpi chaos(Random random, boolean possible) {
        int size = 2 + random.nextInt(7);
        Mpi program = new Mpi(size);
        List<int[]> inFlight = new ArrayList<>();
        for (int turn = 0; turn < 150 || !inFlight.isEmpty(); turn++) {
            int line = random.nextInt(3);
            if (turn < 150 && random.nextInt(40) == 0) {
                program.all("MPI_Barrier", 9);
            } else if (turn < 150 && (inFlight.isEmpty() || random.nextBoolean())) {
                int[] message = {
                    random.nextInt(size),
                    random.nextInt(size),
                    random.nextInt(3),
                    possible || random.nextBoolean() ? 1 : 0
                };
                inFlight.add(message);
                perform(program, message, message[3] == 1, line);
            } else {
                int[] message = inFlight.remove(random.nextInt(inFlight.size()));
                perform(program, message, message[3] == 0, line);
            }
        }
        return program;
    }

    /** A message is sender, receiver and tag. The tag also decides how it is received. */
    private static void perform(Mpi program, int[] message, boolean sends, int line) {
        if (sends && line == 0) {
            program.isend(message[0], message[1], message[2], line);
        } else if (sends) {
            program.send(message[0], message[1], message[2], line);
        } else if (message[2] == 0) {
            program.receive(message[1], message[0], 0, line);
        } else if (message[2] == 1) {
            program.receiveAny(message[1], 1, line);
        } else {
            program.call(message[1], "MPI_Irecv", 5)
                    .await(message[1], line == 0 ? "MPI_Waitany" : "MPI_Wait", 6, new int[] {message[0]}, new int[] {2
                    });
        }
    }

    @Example
    void aCycleIsCutOnce() throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Run run = sandbox.analyse(new Mpi(2)
                    .receive(0, 1, 0, 1)
                    .send(0, 1, 0, 2)
                    .receive(1, 0, 0, 1)
                    .send(1, 0, 0, 2));
            assertEquals(
                    List.of(Damage.Kind.CYCLIC_MESSAGE + " 1"),
                    run.steps().damage().stream()
                            .map(each -> each.kind() + " " + each.count())
                            .toList());
        }
    }

    @Example
    void aLongPipelineNeedsNoRecursion() throws IOException {
        int size = 50_000;
        Mpi program = new Mpi(size);
        IntStream.range(0, size)
                .forEach(rank -> program.receive(rank, rank - 1, 0, 1)
                        .send(rank, rank + 1 < size ? rank + 1 : Mpi.NOBODY, 0, 2));
        try (Sandbox sandbox = new Sandbox()) {
            Run run = sandbox.analyse(program);
            assertEquals(2 * (size - 1), run.steps().count());
            assertEquals(1, Describe.rounds(run));
        }
    }
}
