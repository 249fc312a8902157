package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.OperationMatch;
import org.commglyph.analysis.compare.PhaseMatch;
import org.commglyph.analysis.compare.Status;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.commglyph.testing.Sandbox;
import org.commglyph.testing.Timed;
import org.junit.jupiter.api.Test;

class OperationComparisonTest extends InSandbox {
    /** A program on a torus. Each of its messages has 8 bytes. */
    private record Torus(int width, int height, Mpi mpi) {
        static Mpi run(int width, int height, int iterations, Consumer<Torus> body) {
            Torus torus = new Torus(width, height, new Mpi(width * height).all("MPI_Bcast", 1));
            IntStream.range(0, iterations).forEach(any -> body.accept(torus));
            return torus.mpi.all("MPI_Barrier", 90);
        }

        private int neighbour(int rank, int x, int y) {
            return Math.floorMod(rank % width + x, width) + width * Math.floorMod(rank / width + y, height);
        }

        private Torus shift(int x, int y) {
            IntStream.range(0, width * height)
                    .forEach(rank ->
                            mpi.sendrecv(rank, neighbour(rank, x, y), neighbour(rank, -x, -y), 4 + 3 * x + y, 10));
            return this;
        }

        Torus halo() {
            return shift(1, 0).shift(-1, 0).shift(0, 1).shift(0, -1);
        }

        Torus corners() {
            return shift(1, 1).shift(-1, -1).shift(1, -1).shift(-1, 1);
        }

        Torus call(String name, int line) {
            mpi.all(name, line);
            return this;
        }

        Torus butterfly() {
            for (int bit = 1; bit < width * height; bit *= 2) {
                for (int rank = 0; rank < width * height; rank++) {
                    mpi.sendrecv(rank, rank ^ bit, rank ^ bit, 20, 30);
                }
            }
            return this;
        }

        void step() {
            halo().call("MPI_Allreduce", 20);
        }
    }

    private Comparison compare(Terms terms, Sandbox.Events... programs) throws IOException {
        return ComparisonTest.compare(sandbox, terms, programs);
    }

    private static PhaseMatch loopOf(Comparison comparison) {
        return comparison.phases().stream()
                .filter(PhaseMatch::isLoop)
                .findFirst()
                .orElseThrow();
    }

    private static OperationMatch inLoop(Comparison comparison, String kind) {
        return loopOf(comparison).operations().stream()
                .filter(each -> each.kind().equals(kind))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> changes(Comparison comparison) {
        return comparison.phases().stream()
                .flatMap(phase -> phase.operations().stream())
                .filter(OperationMatch::isChanged)
                .map(each -> each.kind() + " " + each.runs().get(1).status().id() + " "
                        + each.runs().get(1).changes())
                .toList();
    }

    private List<String> changesFromTheUsual(Consumer<Torus> body) throws IOException {
        return changes(compare(Terms.WHOLE, Torus.run(4, 4, 8, Torus::step), Torus.run(8, 4, 12, body)));
    }

    @Test
    void theSameProgramOnAnyGridForAnyTimeHasNotChanged() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 15; round++) {
            List<Integer> iterations = random.ints(2, 5, 15).boxed().toList();
            List<Mpi> runs = iterations.stream()
                    .map(count -> Torus.run(3 + random.nextInt(4), 2 + random.nextInt(4), count, Torus::step))
                    .toList();
            Comparison comparison = compare(
                    Terms.WHOLE, runs.get(0), round % 3 == 0 ? runs.get(1).withoutLines() : runs.get(1));
            String grids = comparison.runs().stream().map(side -> side.grid()).toList() + " in round " + round;
            assertEquals(List.of(), changes(comparison), grids);
            assertEquals(
                    iterations,
                    loopOf(comparison).runs().stream()
                            .map(PhaseMatch.Figures::iterations)
                            .toList(),
                    grids);
            for (OperationMatch.Figures halo : inLoop(comparison, "halo").runs()) {
                assertEquals(List.of(1.0, 4 * 8.0), List.of(halo.times(), halo.bytes()), grids);
            }
            assertTrue(
                    comparison.patterns().stream()
                            .map(each -> each.status(1))
                            .noneMatch(status -> status == Status.APPEARED || status == Status.VANISHED),
                    grids);
        }
    }

    @Test
    void whatTheProgramDoesOtherwiseIsSaid() throws IOException {
        assertEquals(
                List.of("halo changed [4 directions, by axis → 8 directions]"),
                changesFromTheUsual(torus -> torus.halo().corners().call("MPI_Allreduce", 20)));
        assertEquals(
                List.of("reduction changed [times 1 → 2]"),
                changesFromTheUsual(
                        torus -> torus.halo().call("MPI_Allreduce", 20).call("MPI_Allreduce", 20)));
        assertEquals(
                List.of("reduction changed [MPI_Allreduce → Reduction by butterfly]"),
                changesFromTheUsual(torus -> torus.halo().butterfly()));
        assertEquals(
                List.of("all-to-all appeared []"),
                changesFromTheUsual(
                        torus -> torus.halo().call("MPI_Alltoall", 15).call("MPI_Allreduce", 20)));
        assertEquals(List.of(), changesFromTheUsual(torus -> torus.halo().call("MPI_Allreduce", 25)));
    }

    /** In each iteration rank 0 computes for 100 ns and rank 1 for {@code work}, and they meet. */
    private static Timed meeting(int iterations, long work) {
        Timed program = new Timed(2).init();
        for (long start = 0; start < iterations * (work + 10); start += work + 10) {
            program.collective("MPI_Allreduce", -1, start + 100, start + work + 10, start + work, start + work + 10);
        }
        return program;
    }

    @Test
    void timesAreThoseOfTheMeanRankInOneIterationAndAddUpToIt() throws IOException {
        Terms cut = ComparisonTest.between("MPI_Allreduce:2", "MPI_Allreduce:7");
        for (Terms terms : List.of(Terms.WHOLE, cut)) {
            Comparison comparison = compare(terms, meeting(10, 100), meeting(30, 300));
            PhaseMatch loop = loopOf(comparison);
            assertEquals(
                    terms == cut ? List.of(5, 5) : List.of(10, 30),
                    loop.runs().stream().map(PhaseMatch.Figures::iterations).toList());
            // Rank 0 waits for 200 ns, and rank 1 computes for that much longer. The loop's ends blur the means.
            assertEquals(100, inLoop(comparison, "reduction").runs().get(1).waiting(), 10);
            assertEquals(100, inLoop(comparison, "computing").difference(1), 10);
            assertEquals(310, loop.runs().get(1).iterationLength(), 15);
            assertEquals(
                    loop.runs().get(1).iterationLength(),
                    loop.operations().stream()
                            .mapToDouble(each -> each.runs().get(1).nanos())
                            .sum(),
                    1);
            assertEquals(
                    comparison.runs().get(1).length(),
                    comparison.phases().stream()
                            .mapToLong(phase -> phase.runs().get(1).length())
                            .sum());
        }
    }

    @Test
    void aRunWithoutALoopIsComparedAsAWhole() throws IOException {
        Comparison comparison = compare(Terms.WHOLE, Torus.run(4, 4, 8, Torus::step), Torus.run(4, 4, 1, Torus::step));
        assertEquals(
                List.of(PhaseMatch.Kind.WHOLE),
                comparison.phases().stream().map(PhaseMatch::kind).toList());
        assertTrue(changes(comparison).contains("halo changed [times 8 → 1]"));
        assertTrue(comparison.notes().get(0).startsWith("run 1: No iteration"));
    }
}
