package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Mpi;
import org.junit.jupiter.api.Test;

/** Rounds whose messages fit a formula that the program does not mean. */
class ChanceNamesTest extends InSandbox {
    private static Mpi exchanges(Mpi program, int... strides) {
        for (int stride : strides) {
            program.phase(Mpi.Style.SENDRECV, rank -> rank ^ stride, stride, 2 * stride, 0, 1);
        }
        return program.all("MPI_Barrier", 99);
    }

    private List<String> named(Mpi program) throws IOException {
        return Describe.patterns(sandbox.analyse(program));
    }

    @Test
    void aCallThatCrossesEachAxisTwiceMakesNoButterfly() throws IOException {
        for (Mpi program : List.of(new Mpi(8), new Mpi(8).withoutLines())) {
            exchanges(program, 4, 2, 1);
            exchanges(program, 4, 4, 2, 2, 1, 1);
            assertEquals(List.of("Exchange 4 x3", "Exchange 2 x3", "Exchange 1 x3"), named(program));
        }
    }

    @Test
    void shortAxesBesideALongOneMakeNoButterfly() throws IOException {
        Mpi program = exchanges(new Mpi(20), 1, 2);
        program.phase(Mpi.Style.SENDRECV, rank -> (rank + 4) % 20, 4, 20, 0, 1);
        assertEquals(List.of("Exchange 1 x1", "Exchange 2 x1", "Ring +4 x1"), named(program));
    }

    @Test
    void aGridWithASendForEachWayMakesNoButterfly() throws IOException {
        Mpi program = new Mpi(8);
        for (int turn = 0; turn < 6 * 8; turn++) {
            int rank = turn % 8;
            int partner = rank ^ 1 << turn / 8 % 3;
            program.isend(rank, partner, 0, partner > rank ? 1 : 2)
                    .await(rank, "MPI_Waitall", 3, new int[] {partner}, new int[] {0});
        }
        List<String> names = named(program);
        assertTrue(names.stream().noneMatch(name -> name.startsWith("Butterfly")), names.toString());
    }

    @Test
    void butterfliesOfEightRanksKeepTheirName() throws IOException {
        assertEquals(List.of("Butterfly, strides 1 to 4 x2"), named(exchanges(new Mpi(8), 1, 2, 4, 1, 2, 4)));
        assertEquals(
                List.of("Butterfly, strides 1 to 4 x2", "Butterfly, strides 4 to 1 x2"),
                named(exchanges(new Mpi(8), 1, 2, 4, 4, 2, 1, 1, 2, 4, 4, 2, 1)));
        Mpi inTurns = new Mpi(8);
        for (int stride : new int[] {1, 2, 4}) {
            inTurns.phase(Mpi.Style.EVEN_ODD, rank -> rank ^ stride, stride, 2 * stride, 0, 1);
        }
        assertEquals(List.of("Butterfly, strides 1 to 4 x1"), named(inTurns));
    }

    @Test
    void aRareRingAmidRandomRoundsIsChanceUnlessItHasATagOfItsOwn() throws IOException {
        for (int tag : new int[] {0, 7}) {
            Random random = new Random(1);
            Mpi program = new Mpi(12).withoutLines();
            for (int turn = 0; turn < 30; turn++) {
                List<Integer> targets =
                        new ArrayList<>(IntStream.range(0, 12).boxed().toList());
                Collections.shuffle(targets, random);
                program.phase(
                                Mpi.Style.SENDRECV,
                                turn == 15 ? rank -> (rank + 1) % 12 : targets::get,
                                1,
                                12,
                                turn == 15 ? tag : 0,
                                1)
                        .all("MPI_Barrier", 2);
            }
            assertEquals(tag != 0, named(program).contains("Ring +1 x1"));
        }
    }

    /** HPL's source has 32 pivot searches a panel, in the column that owns it. */
    @Test
    void columnsThatTakeTurnsHaveRoundsOfTheirOwn() throws IOException {
        Run run = sandbox.analyse(sandbox.open(Inputs.shared("traces/applications/hpl-smpi-24")));
        assertTrue(Describe.outline(run).contains("32 × [Exchange 6, 4 ranks; Exchange 12, 4 ranks]; Wavefront, +1;"));
        run.patterns().all().stream()
                .filter(pattern -> pattern.sourceLabel().contains("HPL_sdrv.c"))
                .map(pattern -> pattern.formula().label())
                .forEach(label -> assertTrue(label.matches("Irregular|Exchange (6|12), 4 ranks"), label));
    }
}
