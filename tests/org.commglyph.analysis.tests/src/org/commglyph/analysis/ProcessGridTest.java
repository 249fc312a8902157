package org.commglyph.analysis;

import static org.commglyph.analysis.StructureTest.gridOf;
import static org.commglyph.analysis.StructureTest.looping;
import static org.commglyph.analysis.StructureTest.operationsOf;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.findings.Fact;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Structure;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Mesh;
import org.commglyph.testing.Otf2Text;
import org.commglyph.testing.Simulation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs whose ranks are not all on one plain grid. */
class ProcessGridTest extends InSandbox {

    /** The ranks of a 4×3 torus hand their particles to three others in a ring, which lie anywhere among them. */
    private static Simulation withHelpers(Random random, long helpersWork) {
        List<Integer> ranks = new ArrayList<>(IntStream.range(0, 15).boxed().toList());
        Collections.shuffle(ranks, random);
        List<Integer> helpers = ranks.subList(0, 3).stream().sorted().toList();
        List<Integer> seated = ranks.subList(3, 15).stream().sorted().toList();
        Mesh mesh = new Mesh(List.of(4, 3), true);
        IntFunction<IntStream> place =
                rank -> IntStream.of(seated.indexOf(rank)).filter(at -> at >= 0);
        IntFunction<IntStream> post =
                rank -> IntStream.of(helpers.indexOf(rank)).filter(at -> at >= 0);
        return looping(
                15,
                20,
                program -> program.exchange(
                                1,
                                rank -> place.apply(rank)
                                        .map(at -> helpers.get(at / 4))
                                        .toArray(),
                                (one, other) -> 64)
                        .exchange(
                                2,
                                rank -> place.apply(rank)
                                        .flatMap(at -> IntStream.of(mesh.faces(at)))
                                        .map(seated::get)
                                        .toArray(),
                                (one, other) -> 512)
                        .exchange(
                                3,
                                rank -> post.apply(rank)
                                        .flatMap(at -> IntStream.of(at + 1, at + 2))
                                        .map(at -> helpers.get(at % 3))
                                        .toArray(),
                                (one, other) -> 256)
                        .compute(rank -> helpers.contains(rank) ? helpersWork : 100_000)
                        .exchange(
                                4,
                                rank -> post.apply(rank)
                                        .flatMap(at -> IntStream.range(4 * at, 4 * at + 4))
                                        .map(seated::get)
                                        .toArray(),
                                (one, other) -> 64));
    }

    @Test
    void ranksWithAnotherDutyMayLieAnywhereAndHaveAGridOfTheirOwn() throws IOException {
        Random random = new Random(1);
        for (int trial = 0; trial < 10; trial++) {
            Structure structure = sandbox.structure(withHelpers(random, 100_000));
            assertEquals(
                    List.of(
                            "4×3 torus",
                            Set.of(
                                    "hand-over: Hand-over to other ranks, 12 to 3 × 20",
                                    "halo: Halo exchange, 4 directions × 20",
                                    "halo: Halo exchange of other ranks, -x and +x × 20",
                                    "hand-over: Hand-over from other ranks, 3 to 12 × 20"),
                            20),
                    List.of(
                            gridOf(structure),
                            Set.copyOf(operationsOf(structure)),
                            structure.loops().get(0).iterations()));
            assertEquals(
                    Set.of(new Operation.Reach(2, false, true), new Operation.Reach(1, false, true)),
                    structure.operations().stream()
                            .flatMap(each -> each.reach().stream())
                            .collect(Collectors.toSet()));
        }
    }

    @Test
    void aDutyWithTooFewRanksIsAnImbalance() throws IOException {
        Delays delays = sandbox.delays(sandbox.analyse(sandbox.build(withHelpers(new Random(2), 400_000))));
        Fact first = Verdict.of(delays).findings().get(0).fact();
        assertTrue(
                first.sentence()
                        .contains("the 3 ranks outside the grid compute for 8.19 ms, and the others for 2.19 ms"),
                first.sentence());
        assertEquals("Give their work a larger share of the ranks.", first.advice());
    }

    @Test
    void idleServersDoNotHideAnUnevenLoadOnTheGrid() throws IOException {
        Mesh mesh = new Mesh(List.of(6, 6), false);
        Simulation program = looping(
                38,
                10,
                own -> own.compute(rank -> rank >= 36 ? 0 : rank % 6 == 2 ? 1_400_000 : 1_000_000)
                        .exchange(1, rank -> rank < 36 ? mesh.faces(rank) : new int[0], (one, other) -> 512)
                        .collective("MPI_Allreduce", 2));
        String first = Verdict.of(sandbox.delays(sandbox.analyse(sandbox.build(program))))
                .findings()
                .get(0)
                .fact()
                .sentence();
        assertTrue(first.contains("the grid's column at x = 2"), first);
    }

    @Test
    void ranksThatTakeTurnsAtSendingHaveOneDuty() throws IOException {
        Mesh mesh = new Mesh(List.of(2, 8), false);
        Structure structure = sandbox.structure(looping(
                16,
                10,
                program -> IntStream.of(0, 1)
                        .forEach(parity -> program.exchange(
                                1 + parity,
                                rank -> rank % 2 == parity ? mesh.faces(rank) : new int[0],
                                (one, other) -> 512))));
        assertEquals(16, structure.grid().orElseThrow().seating().size());
    }

    @Test
    void withoutLinesCommunicatorsTellTheDuties() throws IOException {
        Mesh mesh = new Mesh(List.of(3, 4), true);
        Otf2Text text = new Otf2Text(16, "comm 1 0,1,2,4,5,6,8,9,10,12,13,14", "comm 2 3,7,11,15");
        text.each(rank -> IntStream.range(4, 80)
                .mapToObj(shift -> {
                    int axis = shift / 2 % 2;
                    int way = shift % 2 * 2 - 1;
                    IntFunction<String> peer = step -> rank % 4 == 3
                            ? (rank / 4 + 4 + step) % 4 + " 2 0 256"
                            : mesh.along(rank - rank / 4, axis, step).sum() + " 1 0 512";
                    long at = 100L * shift;
                    return Otf2Text.call(
                            "MPI_Sendrecv",
                            at,
                            at + 20,
                            at + " send " + peer.apply(way),
                            at + 20 + " recv " + peer.apply(-way));
                })
                .collect(Collectors.joining()));
        Structure structure =
                sandbox.delays(sandbox.analyse(text.open(sandbox))).structure();
        assertEquals(
                List.of("3×4 torus", List.of(3, 7, 11)),
                List.of(
                        gridOf(structure),
                        structure.grid().orElseThrow().seating().skipped()));
    }

    @ParameterizedTest
    @CsvSource({"2, true", "3, false", "20, true"})
    void theMembersOfAnEnsembleHaveAGridEach(int members, boolean wraps) throws IOException {
        Mesh mesh = new Mesh(List.of(4, 3), wraps);
        Structure structure = sandbox.structure(looping(
                12 * members,
                5,
                program -> program.exchange(
                        1,
                        rank -> IntStream.of(mesh.faces(rank % 12))
                                .map(place -> place + rank / 12 * 12)
                                .toArray(),
                        (one, other) -> 512)));
        assertEquals(
                List.of(
                        wraps ? "4×3 torus" : "4×3 grid with edges",
                        members,
                        List.of("halo: Halo exchange, 4 directions × 5")),
                List.of(
                        gridOf(structure),
                        structure.grid().orElseThrow().seating().groups(),
                        operationsOf(structure)));
    }

    /** On a 2×5 grid every second neighbour in the line would be a diagonal one, and heavier than the faces. */
    @Test
    void aLineWithFaintFartherPartnersIsNotFolded() throws IOException {
        IntFunction<IntFunction<int[]>> within = reach -> rank -> IntStream.rangeClosed(rank - reach, rank + reach)
                .filter(other -> other != rank && other >= 0 && other < 10)
                .toArray();
        Structure structure = sandbox.structure(looping(10, 6, program -> {
            IntStream.range(0, 20).forEach(any -> program.exchange(1, within.apply(1), (one, other) -> 4096));
            program.exchange(1, within.apply(2), (one, other) -> 64);
        }));
        assertEquals("line", gridOf(structure));
    }

    /** As in ScaLAPACK's LU: many swaps of pivots within the columns, and few messages along the rows. */
    @Test
    void whatGoesMostlyOneWayOnASmallGridIsNoHalo() throws IOException {
        Random random = new Random(1);
        Structure structure = sandbox.structure(looping(12, 400, program -> {
            boolean isAcross = random.nextInt(8) == 0;
            int[][] targets = new int[12][0];
            for (int line = 0; line < (isAcross ? 4 : 3); line++) {
                int place = random.nextInt(isAcross ? 3 : 4);
                int one = isAcross ? 3 * line + place : 3 * place + line;
                int other = isAcross ? 3 * line + (place + 1) % 3 : (one + 3) % 12;
                targets[one] = new int[] {other};
                targets[other] = new int[] {one};
            }
            program.exchange(1, rank -> targets[rank], (one, other) -> 512);
        }));
        assertEquals(
                List.of(),
                operationsOf(structure).stream()
                        .filter(each -> each.startsWith("halo"))
                        .toList());
    }

    @Test
    void aMultigridsCoarseLevelsHaveNoAxesOfTheirOwn() throws IOException {
        Structure structure = sandbox.delays(
                        sandbox.analyse(sandbox.open(Inputs.shared("traces/recorded/npb-mg-smpi-256"))))
                .structure();
        assertEquals("4×8×8 torus", gridOf(structure));
        assertEquals(
                List.of("Halo exchange, 6 directions, by axis, 4 levels"),
                structure.operations().stream()
                        .filter(each -> !each.isCollective())
                        .map(Operation::label)
                        .toList());
    }
}
