package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.analysis.patterns.Patterns;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.junit.jupiter.api.Test;

/** The programs here work out their partners from coordinates, without the classes under test. */
class VocabularyTest extends InSandbox {
    private record Send(int from, int to, int line) {}

    /** All the sends are in flight together, and the ranks' clocks disagree. */
    private static Mpi atOnce(Mpi program, int size, List<Send> sends) {
        for (int rank = 0; rank < size; rank++) {
            int self = rank;
            sends.stream()
                    .filter(send -> send.from == self)
                    .forEach(send -> program.isend(self, send.to, send.line, send.line));
            List<Send> incoming = sends.stream().filter(send -> send.to == self).toList();
            program.await(
                    rank,
                    "MPI_Waitall",
                    999,
                    incoming.stream().mapToInt(Send::from).toArray(),
                    incoming.stream().mapToInt(Send::line).toArray());
        }
        return program.skewed(rank -> rank * 7919L % 1000 * 1000);
    }

    private List<String> named(int size, List<Send> sends) throws IOException {
        return Describe.patterns(sandbox.analyse(atOnce(new Mpi(size), size, sends)));
    }

    private static List<Send> each(int size, IntUnaryOperator target) {
        return IntStream.range(0, size)
                .mapToObj(rank -> new Send(rank, target.applyAsInt(rank), 1))
                .filter(send -> send.to >= 0)
                .toList();
    }

    /** To the faces, or to all neighbours; each direction has a line of its own. */
    private static List<Send> halo(int[] grid, boolean periodic, boolean diagonals) {
        List<Send> sends = new ArrayList<>();
        int size = IntStream.of(grid).reduce(1, Math::multiplyExact);
        for (int line = 0; line < Math.pow(3, grid.length); line++) {
            String digits = Integer.toString(line + 81, 3);
            int[] step = IntStream.range(0, grid.length)
                    .map(axis -> digits.charAt(4 - axis) - '1')
                    .toArray();
            int moved = IntStream.of(step).map(Math::abs).sum();
            for (int rank = 0; rank < size && (moved == 1 || moved > 1 && diagonals); rank++) {
                int to = 0;
                boolean inside = true;
                for (int axis = 0, block = 1; axis < grid.length; block *= grid[axis++]) {
                    int place = rank / block % grid[axis] + step[axis];
                    inside &= place >= 0 && place < grid[axis];
                    to += (place + grid[axis]) % grid[axis] * block;
                }
                if (inside || periodic) {
                    sends.add(new Send(rank, to, 1 + line));
                }
            }
        }
        return sends;
    }

    @Test
    void aStencilGivesItsGridPointsAndEdges() throws IOException {
        Random random = new Random(4);
        for (int trial = 0; trial < 40; trial++) {
            int[] grid = random.ints(2 + trial % 3, 2, trial % 3 == 2 ? 4 : 7).toArray();
            grid[random.nextInt(grid.length)] = 5;
            boolean periodic = random.nextBoolean();
            boolean diagonals = grid.length < 4 && random.nextBoolean();
            int points = diagonals ? (int) Math.pow(3, grid.length) : 2 * grid.length + 1;
            String shape = IntStream.of(grid).mapToObj(String::valueOf).collect(Collectors.joining("×"));
            assertEquals(
                    List.of(points + "-point stencil, " + shape + (periodic ? " torus" : "") + " x1"),
                    named(IntStream.of(grid).reduce(1, Math::multiplyExact), halo(grid, periodic, diagonals)));
        }
    }

    @Test
    void aStencilsDroppedMessagesAreItsExceptionsAndItsPartsKeepTheirLines() throws IOException {
        Random random = new Random(5);
        for (int trial = 0; trial < 10; trial++) {
            List<Send> sends = halo(new int[] {6, 5}, trial % 2 == 0, false);
            Send dropped = sends.remove(random.nextInt(sends.size()));
            Patterns patterns = sandbox.analyse(atOnce(new Mpi(30), 30, sends)).patterns();
            assertEquals(List.of(new Deviation(dropped.from, dropped.to, true)), patterns.deviations(0));
            assertEquals(
                    List.of("-6 test.c:2", "-1 test.c:4", "1 test.c:6", "6 test.c:8"),
                    patterns.all().get(0).parts().stream()
                            .map(part -> part.formula().shift().orElseThrow().stride() + " " + part.sourceLabel())
                            .toList());
        }
    }

    @Test
    void halfStencilsTorusShiftsAndTransposes() throws IOException {
        List<Send> half = halo(new int[] {4, 5, 3}, false, true).stream()
                .filter(send -> send.to < send.from)
                .toList();
        assertEquals(List.of("14-point stencil, 4×5×3 x1"), named(60, half));
        // On so wide a grid, a ring with a few exceptions would fit too.
        assertEquals(
                List.of("Torus shift, (-1,+1) on 32×7 x1"),
                named(224, each(224, rank -> (rank + 31) % 32 + (rank / 32 + 1) % 7 * 32)));
        assertEquals(
                List.of("Transpose, 5×5 x1"),
                named(25, each(25, rank -> rank % 6 == 0 ? -1 : rank % 5 * 5 + rank / 5)));
    }

    @Test
    void torusShiftsAndTransposesHaveAnySizeAndMissTheirDroppedMessages() throws IOException {
        Random random = new Random(8);
        for (int trial = 0; trial < 12; trial++) {
            int width = 4 + random.nextInt(6);
            int height = 4 + random.nextInt(6);
            int size = width * height;
            int silent = 2 + random.nextInt(size - 3);
            assertEquals(
                    List.of("Torus shift, (+1,+1) on " + width + "×" + height + " x1 1 missing"),
                    named(
                            size,
                            each(
                                    size,
                                    rank -> rank == silent
                                            ? -1
                                            : (rank + 1) % width + (rank / width + 1) % height * width)));
            assertEquals(
                    List.of("Transpose, " + width + "×" + height + " x1 1 missing"),
                    named(size, each(size, rank -> rank == silent ? -1 : rank % width * height + rank / width)));
        }
        assertEquals(
                List.of("Transpose, 4×4 blocks of 2 x1"),
                named(32, each(32, rank -> 2 * (rank / 2 % 4 * 4 + rank / 8) + rank % 2)));
    }

    @Test
    void aStencilMayLeaveRanksIdleOrComeInSeveralCopies() throws IOException {
        List<Send> one = halo(new int[] {4, 3}, false, true);
        assertEquals(List.of("9-point stencil, 4×3, ranks 0-11 x1"), named(13, one));
        assertEquals(
                List.of("9-point stencil, 4×3, 2 groups of 12 x1"),
                named(
                        24,
                        one.stream()
                                .flatMap(send -> Stream.of(send, new Send(send.from + 12, send.to + 12, send.line)))
                                .toList()));
        assertEquals(
                List.of("5-point stencil, 4×3 torus x1", "To itself x1", "To itself x1"),
                named(12, halo(new int[] {4, 3, 1}, true, false)));
    }

    @Test
    void blockingSendsAfterPostedReceivesAreOneRound() throws IOException {
        List<Send> sends = halo(new int[] {4, 3, 3}, false, true);
        Mpi program = new Mpi(36);
        sends.forEach(send -> program.call(send.to, "MPI_Irecv", 1));
        sends.forEach(send -> program.send(send.from, send.to, 0, 2));
        sends.forEach(send -> program.await(send.to, "MPI_Wait", 3, new int[] {send.from}, new int[1]));
        assertEquals(List.of("27-point stencil, 4×3×3 x1"), Describe.patterns(sandbox.analyse(program)));
    }

    @Test
    void aCoarseLevelsIdleRanksAreNoExceptions() throws IOException {
        IntUnaryOperator ring = rank -> rank % 2 == 1 && rank / 8 % 2 == 1 ? rank / 8 * 8 + (rank + 2) % 8 : -1;
        assertEquals(List.of("Ring +2, groups of 8, 16 ranks x1"), named(64, each(64, ring)));
        assertEquals(
                List.of("Ring +1, groups of 8, from 32 ranks x1"),
                named(64, each(64, rank -> rank % 2 == 0 ? -1 : rank / 8 * 8 + (rank + 1) % 8)));
    }

    @Test
    void fansAndTreesHaveAnyRootAndSize() throws IOException {
        Random random = new Random(6);
        for (int trial = 0; trial < 15; trial++) {
            int size = 6 + random.nextInt(50);
            int root = random.nextInt(size);
            List<Send> in = each(size, rank -> rank == root ? -1 : root);
            assertEquals(List.of("All to one, root " + root + " x1"), named(size, in));
            assertEquals(
                    List.of("One to all, root " + root + " x1"),
                    named(
                            size,
                            in.stream()
                                    .map(send -> new Send(send.to, send.from, 1))
                                    .toList()));
            Mpi reduction = new Mpi(size);
            for (int bit = 1; bit < size; bit *= 2) {
                for (int child = bit; child < size; child += 2 * bit) {
                    int parent = (root + child - bit) % size;
                    reduction.send((root + child) % size, parent, 0, 1).receive(parent, (root + child) % size, 0, 2);
                }
            }
            assertEquals(
                    List.of("Binomial tree, to root " + root + " x1"), Describe.patterns(sandbox.analyse(reduction)));
        }
    }

    @Test
    void allToAllAndButterfly() throws IOException {
        List<Send> all = IntStream.range(0, 49)
                .mapToObj(pair -> new Send(pair / 7, pair % 7, 1))
                .filter(send -> send.from != send.to)
                .toList();
        assertEquals(List.of("All to all x1"), named(7, all));
        Mpi program = new Mpi(32);
        for (int stride : new int[] {16, 8, 4, 2, 1, 16, 8, 4, 2, 1}) {
            program.phase(Mpi.Style.SENDRECV, rank -> rank ^ stride, stride, 2 * stride, 0, 1);
        }
        assertEquals(List.of("Butterfly, strides 16 to 1 x2"), Describe.patterns(sandbox.analyse(program)));
    }

    @Test
    void aSweepAlongTwoAxesIsOneWavefront() throws IOException {
        for (int[] grid : new int[][] {{6, 5}, {4, 2}, {2, 4}, {3, 3}}) {
            int width = grid[0];
            int size = width * grid[1];
            Mpi program = new Mpi(size);
            for (int turn = 0; turn < 3 * size; turn++) {
                int rank = turn % size;
                program.receive(rank, rank % width > 0 ? rank - 1 : -1, 0, 1)
                        .receive(rank, Math.max(-1, rank - width), 0, 2);
                program.send(rank, (rank + 1) % width > 0 ? rank + 1 : -1, 0, 3)
                        .send(rank, rank + width < size ? rank + width : -1, 0, 4);
            }
            assertEquals(List.of("Wavefront, +1 and +" + width + " x3"), Describe.patterns(sandbox.analyse(program)));
        }
    }

    @Test
    void aRankThatSendsFromAnotherLineIsNotMissing() throws IOException {
        List<Send> ring = IntStream.range(0, 32)
                .mapToObj(rank -> new Send(rank, (rank + 1) % 32, rank == 0 ? 2 : 1))
                .toList();
        assertEquals(List.of("Ring +1 x1"), named(32, ring));
    }

    @Test
    void randomPartnersStayIrregular() throws IOException {
        Random random = new Random(7);
        for (int trial = 0; trial < 120; trial++) {
            int size = new int[] {16, 18, 24, 27, 32, 36}[trial % 6];
            List<Send> sends = new ArrayList<>();
            for (int line = 0; line <= trial / 6 % 4; line++) {
                List<Integer> order =
                        new ArrayList<>(IntStream.range(0, size).boxed().toList());
                Collections.shuffle(order, random);
                for (int at = 0; at < size; at++) {
                    sends.add(new Send(order.get(at), order.get((at + 1) % size), 1 + line));
                }
            }
            assertEquals(
                    List.of(),
                    named(size, sends).stream()
                            .filter(label -> !label.startsWith("Irregular"))
                            .toList(),
                    "trial " + trial);
        }
    }
}
