package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.junit.jupiter.api.Test;

/** Patterns that take several rounds, or some of the ranks. */
class TeamsTest extends InSandbox {
    /** A program in the places of one team. */
    private interface Team {
        void run(Mpi program, int size, IntUnaryOperator rank);
    }

    private static final Team REDUCTION = (program, size, rank) -> {
        for (int bit = 1; bit < size; bit *= 2) {
            for (int child = bit; child < size; child += 2 * bit) {
                pass(program, rank.applyAsInt(child), rank.applyAsInt(child - bit), 1);
            }
        }
    };

    private static final Team SCATTER = (program, size, rank) ->
            IntStream.range(1, size).forEach(leaf -> pass(program, rank.applyAsInt(0), rank.applyAsInt(leaf), 1));

    private static final Team PAIRWISE = (program, size, rank) -> {
        for (int turn = size; turn < size * size; turn++) {
            int place = turn % size;
            program.isend(rank.applyAsInt(place), rank.applyAsInt((place + turn / size) % size), 0, 1)
                    .receive(rank.applyAsInt(place), rank.applyAsInt((place + size - turn / size) % size), 0, 2);
        }
    };

    private static void pass(Mpi program, int from, int to, int line) {
        program.send(from, to, 0, line).receive(to, from, 0, line + 1);
    }

    private List<String> named(Mpi program) throws IOException {
        return Describe.patterns(sandbox.analyse(program.skewed(rank -> rank * 7919L % 1000 * 1000)));
    }

    @Test
    void rowsAndColumnsHaveTreesFansAndAllToAllsOfTheirOwn() throws IOException {
        Random random = new Random(1);
        Map<String, Team> teams =
                Map.of("Binomial tree, to root 0…", REDUCTION, "One to all, root 0…", SCATTER, "All to all", PAIRWISE);
        for (int trial = 0; trial < 12; trial++) {
            int size = 5 + random.nextInt(8);
            int count = 2 + random.nextInt(5);
            boolean inRows = trial % 2 == 0;
            for (String label : teams.keySet()) {
                Mpi program = new Mpi(size * count);
                IntStream.range(0, 2 * count)
                        .map(turn -> turn % count)
                        .forEach(team -> teams.get(label)
                                .run(program, size, place -> inRows ? team * size + place : team + place * count));
                assertEquals(
                        List.of(label + ", " + count + " groups of " + size + (inRows ? "" : ", " + count + " apart")
                                + " x2"),
                        named(program));
            }
        }
    }

    @Test
    void aRangeHasThemToo() throws IOException {
        for (Map.Entry<String, Team> team : Map.of(
                        "Binomial tree, to root 5", REDUCTION, "One to all, root 5", SCATTER, "All to all", PAIRWISE)
                .entrySet()) {
            Mpi program = new Mpi(32);
            team.getValue().run(program, 11, place -> 5 + place);
            assertEquals(List.of(team.getKey() + ", ranks 5-15 x1"), named(program));
        }
    }

    @Test
    void ranksInNoOrderAreATeamOnlyIfTheyAreACommunicator() throws IOException {
        int[] ranks = {0, 3, 4, 9, 11, 18, 19};
        for (int declared : new int[] {7, 20}) {
            Mpi program = new Mpi(20).communicator(1, declared);
            IntStream.range(0, 7)
                    .forEach(place -> program.isendOn(ranks[place], ranks[(place + 1) % 7], 1, 1)
                            .receiveOn(ranks[place], ranks[(place + 6) % 7], 1, 2));
            assertEquals(List.of(declared == 7 ? "Ring +1, 7 ranks x1" : "Irregular x1"), named(program));
        }
    }

    @Test
    void aMasterThatServesItsWorkersInTurnMakesTwoFansAndMissesTheSilentOne() throws IOException {
        Random random = new Random(2);
        for (int trial = 0; trial < 8; trial++) {
            int size = 12 + random.nextInt(150);
            int silent = 1 + random.nextInt(size - 1);
            Mpi program = new Mpi(size);
            for (int turn = 0; turn < 3 * size; turn++) {
                if (turn % size > 0 && turn != size + silent) {
                    pass(program, 0, turn % size, 1);
                    pass(program, turn % size, 0, 3);
                }
            }
            assertEquals(
                    List.of("One to all, root 0 x3 1 missing", "All to one, root 0 x3 1 missing"),
                    named(program),
                    size + " ranks");
        }
    }

    @Test
    void aTreeMissesItsDroppedLeaf() throws IOException {
        Random random = new Random(3);
        for (int trial = 0; trial < 10; trial++) {
            int size = 16 + random.nextInt(100);
            int dropped = size / 2 + 1 + random.nextInt(size / 2 - 2);
            Mpi program = new Mpi(size);
            IntStream.range(1, size)
                    .filter(child -> child != dropped)
                    .forEach(child -> pass(program, child - Integer.highestOneBit(child), child, 1));

            assertEquals(List.of("Binomial tree, from root 0 x1 1 missing"), named(program), size + " ranks");
        }
    }

    @Test
    void butterfliesAndWavefrontsHaveAnySizeAndMissTheirDroppedMessages() throws IOException {
        Random random = new Random(4);
        for (int trial = 0; trial < 8; trial++) {
            int size = 16 << random.nextInt(3);
            int silent = random.nextInt(size);
            Mpi butterfly = new Mpi(size);
            for (int stride = 1; stride < size; stride *= 2) {
                int bit = stride;
                butterfly.phase(
                        Mpi.Style.NONBLOCKING,
                        rank -> rank == silent && bit == 2 ? Mpi.NOBODY : rank ^ bit,
                        bit,
                        2 * bit,
                        0,
                        1);
            }
            assertEquals(List.of("Butterfly, strides 1 to " + size / 2 + " x1 1 missing"), named(butterfly));
            int width = 5 + random.nextInt(5);
            int ranks = width * (5 + random.nextInt(5));
            int cut = width + random.nextInt(ranks - 3 * width);
            Mpi sweep = new Mpi(ranks);
            for (int rank = 0; rank < ranks; rank++) {
                sweep.receive(rank, rank % width > 0 ? rank - 1 : -1, 0, 1)
                        .receive(rank, rank - width == cut ? -1 : Math.max(-1, rank - width), 0, 2);
                sweep.send(rank, (rank + 1) % width > 0 ? rank + 1 : -1, 0, 3)
                        .send(rank, rank + width < ranks && rank != cut ? rank + width : -1, 0, 4);
            }
            assertEquals(List.of("Wavefront, +1 and +" + width + " x1 1 missing"), named(sweep));
        }
    }

    @Test
    void twoExchangesFromOneLineAreAButterflyUnlessEachRepeats() throws IOException {
        for (List<Integer> strides : List.of(List.of(2, 1), List.of(1, 1, 2, 2))) {
            Mpi program = new Mpi(16);
            strides.forEach(
                    stride -> program.phase(Mpi.Style.SENDRECV, rank -> rank ^ stride, stride, 2 * stride, 0, 1));
            assertEquals(
                    strides.size() == 2
                            ? List.of("Butterfly, strides 2 to 1 x1")
                            : List.of("Exchange 1 x2", "Exchange 2 x2"),
                    named(program));
        }
    }

    @Test
    void randomMessagesOneAfterAnotherGetNoName() throws IOException {
        Random random = new Random(5);
        for (int trial = 0; trial < 30; trial++) {
            int size = 16 + random.nextInt(40);
            Mpi program = new Mpi(size);
            for (int message = 0; message < 300; message++) {
                int from = random.nextInt(size);
                pass(program, from, (from + 1 + random.nextInt(size - 1)) % size, 1);
            }
            assertEquals(
                    List.of(),
                    named(program).stream()
                            .filter(label -> !label.startsWith("Irregular"))
                            .toList());
        }
    }
}
