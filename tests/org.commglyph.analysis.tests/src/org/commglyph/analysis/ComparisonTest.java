package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.analysis.compare.Comparison;
import org.commglyph.analysis.compare.Distribution;
import org.commglyph.analysis.compare.Entrant;
import org.commglyph.analysis.compare.Factor;
import org.commglyph.analysis.compare.FunctionMatch;
import org.commglyph.analysis.compare.Landmark;
import org.commglyph.analysis.compare.Standing;
import org.commglyph.analysis.compare.Terms;
import org.commglyph.formats.TraceNames;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Mpi;
import org.commglyph.testing.Sandbox;
import org.commglyph.testing.Timed;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class ComparisonTest extends InSandbox {
    private Comparison compare(Terms terms, Sandbox.Events... programs) throws IOException {
        return compare(sandbox, terms, programs);
    }

    static Comparison compare(Sandbox sandbox, Terms terms, Sandbox.Events... programs) throws IOException {
        List<Entrant> entrants = new ArrayList<>();
        for (Sandbox.Events program : programs) {
            Run run = sandbox.analyse(sandbox.build(program));
            entrants.add(new Entrant("run " + entrants.size(), run, sandbox.delays(run)));
        }
        return Comparison.of(entrants, terms, Progress.NONE);
    }

    static Terms between(String from, String to) {
        return new Terms(Landmark.parse(from), Landmark.parse(to), Optional.empty(), Map.of(), false);
    }

    private static FunctionMatch function(Comparison comparison, String name) {
        return comparison.functions().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Each pattern as the first run's label, and the last run's status and changes of form. */
    private static List<String> patterns(Comparison comparison) {
        int last = comparison.runs().size() - 1;
        return comparison.patterns().stream()
                .map(each -> each.first().formula().label() + ": "
                        + (each.runs().stream().allMatch(Optional::isPresent)
                                ? each.changes(last).stream()
                                        .filter(change -> !change.trait().isAmount())
                                        .map(change -> change.trait().id() + " " + change.after())
                                        .collect(Collectors.joining(", "))
                                : each.status(last).id()))
                .toList();
    }

    /** After MPI_Init each rank computes for its time, and then all meet. */
    private static Timed computing(long... nanos) {
        long end = LongStream.of(nanos).max().orElseThrow();
        return new Timed(nanos.length)
                .init()
                .collective(
                        "MPI_Barrier",
                        -1,
                        LongStream.of(nanos)
                                .flatMap(own -> LongStream.of(own, end))
                                .toArray());
    }

    @Test
    void quartilesAreThoseOfR() throws IOException {
        // quantile(c(10, 20, 40, 80)) is 10, 17.5, 30, 50, 80.
        Comparison comparison = compare(Terms.WHOLE, computing(40, 10, 80, 20), computing(30, 30));
        assertEquals(
                List.of(10L, 18L, 30L, 50L, 80L),
                function(comparison, "computing").runs().get(0).quartiles());
        // The mean rank waits (40 + 70 + 0 + 60) / 4 in the first run, and computes 7.5 more.
        assertEquals(
                List.of("MPI_Barrier -42.5", "computing -7.5", "MPI_Init 0.0"),
                comparison.functions().stream()
                        .map(each -> each.name() + " " + each.difference(1))
                        .toList());
    }

    @Test
    void scalingFollowsThePopFormulas() throws IOException {
        Sandbox.Events[] runs = {computing(100, 100), computing(80, 60, 60, 40)};
        Comparison strong = compare(between("init", "end"), runs);
        Comparison weak = compare(new Terms(Landmark.INIT, Landmark.END, Optional.empty(), Map.of(), true), runs);
        assertEquals(-0.2, strong.slowdown(1), 1e-9);
        assertArrayEquals(
                new double[] {0.75, 200 / 240.0, 0.75 * 200 / 240, 100 / 60.0},
                new double[] {
                    Factor.LOAD_BALANCE.of(strong, 1),
                    Factor.COMPUTATION.of(strong, 1),
                    Factor.GLOBAL.of(strong, 1),
                    Factor.COMPUTATION.of(weak, 1)
                },
                1e-9);
    }

    @Test
    void aCutKeepsTheSameCallsWhateverTheClocksAndEvenIfCallsTakeNoTime() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 20; round++) {
            int turns = 2 + random.nextInt(6);
            int from = 1 + random.nextInt(turns - 1);
            long skew = random.nextInt(100_000);
            Timed instant = new Timed(3);
            Timed skewed = new Timed(3).skewed(rank -> rank * skew);
            for (int turn = 0; turn < turns; turn++) {
                long start = 100L * turn;
                IntStream.range(0, 3).forEach(rank -> {
                    instant.call(rank, "MPI_Wtime", start, start);
                    skewed.call(rank, "MPI_Wtime", start + 1, start + 5 + rank);
                });
                instant.collective("MPI_Barrier", -1, start, start + 100, start, start + 100, start, start + 100);
                skewed.collective(
                        "MPI_Barrier", -1, start + 10, start + 90, start + 20, start + 90, start + 30, start + 90);
            }
            Comparison comparison = compare(between("MPI_Barrier:" + from, "mpi_barrier_:last"), instant, skewed);
            for (String name : List.of("MPI_Wtime", "MPI_Barrier")) {
                assertEquals(
                        Collections.nCopies(2, 3L * (turns - from)),
                        function(comparison, name).runs().stream()
                                .map(Distribution::calls)
                                .toList());
            }
            assertEquals(
                    Collections.nCopies(2, 100L * (turns - from)),
                    comparison.runs().stream().map(Standing::length).toList());
            assertEquals(turns - from, comparison.patterns().get(0).first().occurrences());
            assertEquals(
                    List.of(from, turns),
                    List.of(
                            comparison.runs().get(1).from().step(),
                            comparison.runs().get(1).to().step()));
        }
    }

    @Test
    void tracersWordsForComputingAndTheUsersAliasesAreOneThing() throws IOException {
        Timed gaps = new Timed(1).call(0, "PMPI_Wtime", 0, 5).call(0, "MPI_Wtime", 25, 30);
        Timed states = new Timed(1)
                .call(0, "mpi_wtime_", 0, 5)
                .call(0, "Running", 5, 15)
                .call(0, "computing", 15, 25)
                .call(0, "clock", 25, 30);
        assertFalse(compare(
                        new Terms(
                                Landmark.START,
                                Landmark.END,
                                Optional.empty(),
                                Terms.parseAliases(List.of("clock = PMPI_Wtime")),
                                false),
                        gaps,
                        states)
                .differs());
        // Only one of them has a function of its own, which the other's tracer would not have seen.
        assertEquals(
                25,
                function(compare(Terms.WHOLE, gaps, states), "computing")
                        .runs()
                        .get(1)
                        .total());
        assertEquals(
                5,
                function(compare(Terms.WHOLE, states, states), "clock")
                        .runs()
                        .get(1)
                        .total());
    }

    @Test
    void aLineIsTheSamePatternAtAnyScale() throws IOException {
        assertEquals(
                List.of(
                        "Ring +4: stride 8",
                        "Offset +1, groups of 4: group 8",
                        "Ring +2: vanished",
                        "Barrier: appeared"),
                patterns(compare(
                        Terms.WHOLE,
                        new Mpi(16)
                                .phase(4, 16, true, 10)
                                .phase(1, 4, false, 20)
                                .phase(2, 16, true, 30),
                        new Mpi(64).all("MPI_Barrier", 5).phase(1, 8, false, 20).phase(8, 64, true, 10))));
    }

    @Test
    void withoutLinesOrAfterAnEditTheSequenceDecides() throws IOException {
        Mpi before = new Mpi(16).phase(4, 16, true, 10).all("MPI_Barrier", 15).phase(1, 4, false, 20);
        Comparison lineless = compare(
                Terms.WHOLE,
                before,
                new Mpi(64)
                        .withoutLines()
                        .phase(2, 64, false, 3)
                        .phase(8, 64, true, 6)
                        .all("MPI_Barrier", 1)
                        .phase(1, 8, false, 9));
        assertEquals(
                List.of("Ring +4: stride 8", "Barrier: ", "Offset +1, groups of 4: group 8", "Offset +2: appeared"),
                patterns(lineless));
        assertTrue(lineless.patterns().get(0).isBySequence());
        assertFalse(compare(
                        Terms.WHOLE,
                        before,
                        new Mpi(16)
                                .phase(4, 16, true, 110)
                                .all("MPI_Barrier", 115)
                                .phase(1, 4, false, 120))
                .differs());
    }

    @Test
    void whatCannotBeComparedNamesItsRun() {
        Timed other = new Timed(1).call(0, "solve", 0, 5);
        Map.of(
                        Terms.WHOLE,
                        "run 1: has no function in common with run 0; if their names differ, give aliases",
                        between("init", "end"),
                        "run 1: has no landmark init: no rank calls MPI_Init",
                        between("MPI_Barrier:2", "end"),
                        "run 0: has no landmark MPI_Barrier:2: a rank has at most 1 call of MPI_Barrier",
                        between("MPI_Barrier", "init"),
                        "run 0: has no time from the end of the first MPI_Barrier to the end of MPI_Init")
                .forEach((terms, message) -> assertEquals(
                        message,
                        assertThrows(TraceException.class, () -> compare(terms, computing(5, 5), other))
                                .getMessage()));
    }

    @Test
    void runsAreNamedByWhatTellsTheirPathsApart() {
        assertEquals(
                List.of("real", "a.paje", "x/run", "y/run", "real (2)"),
                TraceNames.namesOf(Stream.of(
                                "/d/real/trace.prv",
                                "/d/a.paje",
                                "/d/x/run/traces.otf2",
                                "/d/y/run/traces.otf2",
                                "/d/real/trace.prv")
                        .map(Path::of)
                        .toList()));
        assertEquals(new Landmark("Grid::solve", 1), Landmark.parse("Grid::solve"));
        assertEquals(new Landmark("Grid::solve", Landmark.LAST), Landmark.parse("Grid::solve:last"));
    }
}
