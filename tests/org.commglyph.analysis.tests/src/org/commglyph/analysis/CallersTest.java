package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Mpi;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whose call a pattern is named by. */
class CallersTest extends InSandbox {
    private static List<String> sources(Run run) {
        return run.patterns().all().stream().map(Pattern::sourceLabel).toList();
    }

    @Test
    void aWrappedSendIsNamedByTheFirstCallerThatTellsRoundsApart() throws IOException {
        Mpi program = new Mpi(8);
        Runnable wrapper = () -> program.within("exchange", 50, () -> program.phase(1, 8, true, 1));
        program.within("main", 0, () -> {
            program.within("smooth", 100, () -> program.within("matvec", 60, wrapper));
            program.within("restrict", 101, () -> program.within("matvec", 70, wrapper));
        });
        Trace trace = sandbox.build(program);
        Run run = sandbox.analyse(trace);
        assertEquals(List.of("smooth · test.c:60", "restrict · test.c:70"), sources(run));
        assertEquals(
                "[exchange · test.c:1]", run.patterns().all().get(0).wrapped().toString());
        assertEquals(2, run.patterns().sources().level());
        Map<Integer, List<String>> levels = Map.of(
                0,
                List.of("exchange · test.c:1"),
                1,
                List.of("matvec · test.c:50"),
                3,
                List.of("main · test.c:100", "main · test.c:101"));
        levels.forEach((level, expected) -> {
            try (Run stepped = Run.of(trace, OptionalInt.of(level), Progress.NONE)) {
                assertEquals(expected, sources(stepped));
            }
        });
    }

    @Test
    void wrappersMayHaveACallForEachDirectionAndPathsAnyDepth() throws IOException {
        Mpi program = new Mpi(8);
        Runnable both = () -> {
            program.phase(1, 8, true, 1);
            program.phase(-1, 8, true, 2);
        };
        program.within("main", 0, () -> {
            program.within("fields", 100, () -> program.within("bc", 60, () -> program.within("swap", 50, both)));
            program.within("currents", 101, () -> program.within("bc", 70, () -> program.within("swap", 50, both)));
            program.within("balance", 102, () -> program.within("swap", 80, both));
            program.within("sweep", 103, () -> program.phase(2, 8, true, 3));
        });
        Run run = sandbox.analyse(program);
        List<String> expected =
                List.of("fields · test.c:60", "currents · test.c:70", "balance · test.c:80", "sweep · test.c:3");
        assertEquals(expected, sources(run).stream().distinct().toList());
        assertEquals(
                Set.copyOf(expected),
                IntStream.range(0, run.trace().definitions().pathCount())
                        .mapToObj(run.patterns().sources()::siteOf)
                        .flatMap(Optional::stream)
                        .map(CallSite::toString)
                        .collect(Collectors.toSet()));
    }

    @ParameterizedTest
    @CsvSource({
        "otf1/wrf-16, solve_em · solve_em.f, wrf_dm_bcast_string",
        "paraver/epoch-16, update_eb_fields_half · fields.f90:548, field_bc",
        "paraver/epoch-16, read_deck · deck.F90:700, do_field_mpi_with_lengths"
    })
    void realProgramsAreNamedByTheirOwnRoutines(String trace, String site, String wrapper) throws IOException {
        List<CallSite> all =
                sandbox.analyse(sandbox.open(Inputs.shared("traces/public/" + trace))).patterns().all().stream()
                        .flatMap(pattern -> pattern.sources().stream())
                        .toList();
        assertTrue(all.stream().map(CallSite::toString).anyMatch(site::equals), all::toString);
        assertTrue(all.stream().noneMatch(each -> each.caller().name().equals(wrapper)), all::toString);
    }

    @Test
    void aHybridRunIsOrderedByProcessWhicheverThreadCallsInWhicheverOrder() throws IOException {
        Random random = new Random(1);
        for (int trial = 0; trial < 20; trial++) {
            int group = 4 + random.nextInt(5);
            int size = group * (1 + random.nextInt(3));
            Mpi program = new Mpi(size);
            for (int turn = 0; turn < 3 * size; turn++) {
                int rank = turn % size;
                int first = random.nextBoolean() ? 1 : -1;
                for (int stride : new int[] {first, -first}) {
                    int thread = random.nextInt(3);
                    int to = Mpi.shift(size, stride, group, true).applyAsInt(rank);
                    program.onThread(thread)
                            .within(
                                    thread == 0 ? "main" : "start_thread",
                                    9,
                                    () -> program.within("halo", 8, () -> program.isend(rank, to, 2 + stride, 1)));
                }
                for (int stride : new int[] {first, -first}) {
                    program.onThread(random.nextInt(3))
                            .receive(rank, Mpi.shift(size, -stride, group, true).applyAsInt(rank), 2 + stride, 2);
                }
            }
            String groups = group < size ? ", groups of " + group : "";
            assertEquals(
                    Set.of("Ring +1" + groups + " x3", "Ring -1" + groups + " x3"),
                    Set.copyOf(Describe.patterns(sandbox.analyse(program))));
        }
    }
}
