package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.Solutions;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Otf2Text;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Claim;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PartsTest extends InSandbox {
    private static final int SLAB = 200;

    private Parts partsOf(String fixture) throws IOException {
        return new Parts(
                new Stores(sandbox.path("shared"), Long.MAX_VALUE, true, OptionalLong.of(SLAB)),
                TraceSource.at(sandbox.unpack(Inputs.fixture(fixture + ".tar.xz"))));
    }

    private static void build(Parts parts, int count, int... some) throws IOException {
        for (int part : some) {
            new Task(parts, new Share(part, count), false).build(Solutions::addTo, Progress.NONE);
        }
    }

    private void assertJoinsToTheSameStore(Parts parts) throws IOException {
        try (Trace joined = parts.join(Progress.NONE)) {
            Trace alone = sandbox.open(parts.source().file(), SLAB);
            assertEquals(alone.summary(), joined.summary());
            assertEquals(Describe.all(sandbox.analyse(alone)), Describe.all(sandbox.analyse(joined)));
            assertEquals(
                    Set.copyOf(joined.files()),
                    new Cache(parts.stores().folder())
                            .entries().stream().map(Cache.Entry::path).collect(Collectors.toSet()));
        }
        new Cache(parts.stores().folder()).clear();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "patterns-subcomm-scorep-16",
                "requests-eztrace-13",
                "handwritten-otf1",
                "ringshift-projections-8",
                "ringshift-summary-8"
            })
    void anyDivisionInAnyOrderGivesTheStoreOfOneProcess(String fixture) throws IOException {
        Parts parts = partsOf(fixture);
        for (int count : new int[] {1, 3, 20}) {
            build(parts, count, IntArrays.shuffle(IntStream.range(0, count).toArray(), new Random(count)));
            assertJoinsToTheSameStore(parts);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"patterns-subcomm-scorep-16", "handwritten-otf1", "ringshift-projections-8"})
    void soDoesATraceWhoseFilesAreCut(String fixture) throws IOException {
        Parts parts = partsOf(fixture);
        for (Path file : parts.source().files()) {
            if (!file.equals(parts.source().file())) {
                Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int)
                        (Files.size(file) * (file.toString().endsWith("def") ? 0.97 : 0.7))));
            }
        }
        build(parts, 3, 0, 1, 2);
        assertJoinsToTheSameStore(parts);
        assertFalse(sandbox.open(parts.source().file()).summary().damage().isEmpty());
    }

    @Test
    void aSecondStepSharesTheSlabsAndTheJoinCopiesAndSolvesNothing() throws IOException {
        Parts parts = partsOf("patterns-subcomm-scorep-16");
        build(parts, 3, 0, 1, 2);
        assertEquals(
                new Task.Done(false, true, false, Optional.empty()),
                new Task(parts, new Share(0, 3), false).build(Solutions::addTo, Progress.NONE));
        assertEquals(
                new Task.Done(false, true, false, Optional.empty()),
                new Task(parts, new Share(1, 3), false).build(Solutions::addTo, Progress.NONE));
        assertEquals(
                new Task.Done(false, false, false, Optional.empty()),
                new Task(parts, new Share(2, 3), false).build(Solutions::addTo, Progress.NONE));
        Set<String> tasks = new HashSet<>();
        try (Trace joined = parts.join(Progress.NONE);
                Run run = Run.of(joined, OptionalInt.empty(), (task, done) -> tasks.add(task))) {
            assertTrue(joined.slabs().size() > 1);
            assertEquals(Set.of(), tasks);
            assertEquals(7, joined.files().size());
            assertSame(joined, joined.asRecorded());
            List<List<Object>> waits = Describe.waits(
                    sandbox.delays(sandbox.analyse(sandbox.open(parts.source().file()))));
            try (Delays delays = Delays.of(run, Progress.NONE)) {
                assertFalse(waits.isEmpty());
                assertEquals(waits, Describe.waits(delays));
            }
            assertEquals(
                    Describe.all(sandbox.analyse(sandbox.open(parts.source().file(), SLAB))), Describe.all(run));
        }
    }

    @Test
    void tasksThatRunTogetherJoinTheirPartsAndLaterOnesFindThatDone()
            throws IOException, InterruptedException, ExecutionException {
        Parts parts = partsOf("patterns-subcomm-scorep-16");
        // With all parts there, no task's patience depends on how soon another starts.
        build(parts, 3, 0, 1, 2, 0, 1);
        List<FutureTask<List<Path>>> job = Share.all(3).stream()
                .map(share -> new Task(parts, share, true))
                .map(task -> new FutureTask<>(() -> {
                    assertTrue(task.build(Solutions::addTo, Progress.NONE).canJoin());
                    try (Claim joining = task.claimJoin(Progress.NONE);
                            Trace joined = parts.open(Progress.NONE)) {
                        return joined.files();
                    }
                }))
                .toList();
        job.forEach(task -> new Thread(task).start());
        for (FutureTask<List<Path>> task : job) {
            assertEquals(7, task.get().size());
        }
        parts.join(Progress.NONE).close();
        Task later = new Task(parts, new Share(1, 3), false);
        assertEquals(new Task.Done(false, false, true, Optional.empty()), later.build(Solutions::addTo, Progress.NONE));

        Files.setLastModifiedTime(parts.source().file().resolveSibling("traces/15.evt"), FileTime.fromMillis(0));
        assertEquals(new Task.Done(true, false, false, Optional.empty()), later.build(Solutions::addTo, Progress.NONE));
        build(parts, 3, 0, 2);
        assertJoinsToTheSameStore(parts);
    }

    /** Each rank's clock is 300 µs ahead of the one before, and gains so many millionths on it. */
    private Parts withWrongClocks(int gain) throws IOException {
        Path folder = new Otf2Text(4)
                .each(rank -> IntStream.range(1, 300)
                        .mapToObj(turn -> {
                            long at = 1000L * turn + rank * (300 + gain * turn / 1000L);
                            return Otf2Text.call(
                                            "MPI_Sendrecv",
                                            at,
                                            at + 20,
                                            at + " send " + (rank + 1) % 4 + " 0 0 8",
                                            at + 20 + " recv " + (rank + 3) % 4 + " 0 0 8")
                                    + Otf2Text.call(
                                            "MPI_Barrier",
                                            at + 50,
                                            at + 60,
                                            at + 50 + " cbegin",
                                            at + 60 + " cend 0 0 0 0 0");
                        })
                        .collect(Collectors.joining()))
                .write(sandbox);
        return new Parts(
                new Stores(sandbox.path("shared"), Long.MAX_VALUE, true, OptionalLong.of(SLAB)),
                TraceSource.at(folder));
    }

    /** Returns whether the join has fitted them itself, and so has no file of the tasks' for them. */
    private boolean assertJoinsToTheSameClocks(Parts parts, boolean drift) throws IOException {
        boolean hasFitted;
        try (Trace joined = parts.open(Progress.NONE)) {
            hasFitted =
                    joined.files().stream().noneMatch(file -> file.toString().endsWith(".clocks"));
            Trace alone = sandbox.open(parts.source().file(), SLAB);
            assertTrue(joined.clocks().areCorrected() && joined.slabs().size() > 3);
            assertEquals(drift, joined.clocks().drift() > 0);
            assertEquals(Describe.calls(alone), Describe.calls(joined));

            assertTrue(joined.subtotals().first(1) > 0);
            IntStream.range(0, joined.subtotals().first(4))
                    .forEach(row -> assertEquals(
                            alone.subtotals().nanos(row), joined.subtotals().nanos(row)));
        }
        assertJoinsToTheSameStore(parts);
        return hasFitted;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 500})
    void tasksThatRunTogetherFitTheClocksAndTheJoinTakesThat(int gain)
            throws IOException, InterruptedException, ExecutionException {
        Parts parts = withWrongClocks(gain);
        build(parts, 3, 0, 1, 2, 0, 1);
        List<FutureTask<Task.Done>> job = Share.all(3).stream()
                .map(share ->
                        new FutureTask<>(() -> new Task(parts, share, true).build(Solutions::addTo, Progress.NONE)))
                .toList();
        job.forEach(task -> new Thread(task).start());
        for (FutureTask<Task.Done> task : job) {
            assertTrue(task.get().canJoin());
        }
        assertFalse(assertJoinsToTheSameClocks(parts, gain > 0));
    }

    @Test
    void aFitThatIsMissingDamagedOrOfOtherPartsIsMadeByTheJoin() throws IOException {
        Parts parts = withWrongClocks(500);
        build(parts, 2, 0, 1, 0);
        assertTrue(assertJoinsToTheSameClocks(parts, true));
        build(parts, 2, 0, 1, 0, 1);
        Path fit = fileEndingIn(parts, ".all-2.clocks");
        Files.write(fit, Arrays.copyOf(Files.readAllBytes(fit), 50));
        assertTrue(assertJoinsToTheSameClocks(parts, true));
        build(parts, 2, 0, 1, 0, 1);
        Path events = parts.source().file().resolveSibling("traces/3.evt");
        Files.write(events, Arrays.copyOf(Files.readAllBytes(events), (int) Files.size(events) * 9 / 10));
        build(parts, 2, 1, 0);
        assertTrue(assertJoinsToTheSameClocks(parts, true));
    }

    @Test
    void aJobWithMoreTasksLeavesTheStoreOfAnEarlierOneWhole() throws IOException {
        Parts parts = withWrongClocks(500);
        build(parts, 2, 0, 1, 0, 1);
        parts.join(Progress.NONE).close();
        build(parts, 3, 0, 1, 2, 0, 1, 2);
        parts.stores().open(parts.source(), (task, done) -> fail(task)).close();
    }

    @Test
    void aFitThatCannotBeWrittenIsLeftToTheJoin() throws IOException {
        Parts parts = withWrongClocks(500);
        build(parts, 2, 0, 1, 0);
        Files.createDirectories(parts.stores().folder().resolve(parts.name() + ".all-2.clocks/in-the-way"));
        build(parts, 2, 1);
        assertTrue(assertJoinsToTheSameClocks(parts, true));
    }

    private static Path fileEndingIn(Parts parts, String ending) throws IOException {
        return new Cache(parts.stores().folder())
                .entries().stream()
                        .map(Cache.Entry::path)
                        .filter(file -> file.toString().endsWith(ending))
                        .findFirst()
                        .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(strings = {"handwritten-otf1", "ringshift-projections-8"})
    void tasksAlsoSolveTheOtherFormats(String fixture) throws IOException {
        Parts parts = partsOf(fixture);
        build(parts, 2, 0, 1, 0);
        try (Trace joined = parts.join(Progress.NONE);
                Run run = Run.of(joined, OptionalInt.empty(), (task, done) -> fail(task))) {
            assertEquals(5, joined.files().size());
            assertEquals(
                    Describe.all(sandbox.analyse(sandbox.open(parts.source().file(), SLAB))), Describe.all(run));
        }
    }

    @Test
    void slabsOfPartsThatHaveChangedOrThatAreDamagedAreNotUsed() throws IOException {
        Parts parts = partsOf("patterns-subcomm-scorep-16");
        build(parts, 2, 0, 1, 0);
        Path events = parts.source().file().resolveSibling("traces/15.evt");
        Files.write(events, Arrays.copyOf(Files.readAllBytes(events), (int) Files.size(events) / 2));
        build(parts, 2, 1);
        Path fresh = fileEndingIn(parts, "1-of-2.slabs");
        Files.write(fresh, Arrays.copyOf(Files.readAllBytes(fresh), 50));
        assertJoinsToTheSameStore(parts);
    }

    @Test
    void theJoinNamesPartsThatAreMissingDamagedOrStaleAndOnlyThoseAreBuiltAgain() throws IOException {
        Parts parts = partsOf("patterns-subcomm-scorep-16");
        assertTrue(assertThrows(TraceException.class, () -> parts.join(Progress.NONE))
                .getMessage()
                .contains("no part of it is in"));
        build(parts, 4, 0, 2, 3);
        Path second = fileEndingIn(parts, "2-of-4");
        Files.write(second, Arrays.copyOf(Files.readAllBytes(second), 1000));
        Files.setLastModifiedTime(parts.source().file().resolveSibling("traces/15.evt"), FileTime.fromMillis(0));
        assertTrue(assertThrows(TraceException.class, () -> parts.join(Progress.NONE))
                .getMessage()
                .contains("3 parts of 4 are missing, damaged or out of date: 1/4, 2/4, 3/4"));
        for (int part = 0; part < 4; part++) {
            assertEquals(
                    part > 0,
                    new Task(parts, new Share(part, 4), false)
                            .build(Solutions::addTo, Progress.NONE)
                            .hasDecoded());
        }
        assertJoinsToTheSameStore(parts);
    }

    @ParameterizedTest
    @CsvSource({
        "SLURM_PROCID=0 SLURM_NTASKS=8,",
        "SLURM_PROCID=3 SLURM_STEP_NUM_TASKS=8, 3/8",
        "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2 OMPI_COMM_WORLD_RANK=5 OMPI_COMM_WORLD_SIZE=6, 5/6",
        "PMI_RANK=1 PMI_SIZE=2, 1/2",
        "SLURM_PROCID=0 SLURM_ARRAY_TASK_ID=14 SLURM_ARRAY_TASK_MIN=10 SLURM_ARRAY_TASK_STEP=2"
                + " SLURM_ARRAY_TASK_COUNT=5, 2/5",
        "SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=4 SLURM_ARRAY_TASK_ID=3 SLURM_ARRAY_TASK_MIN=1"
                + " SLURM_ARRAY_TASK_COUNT=3, 9/12"
    })
    void aLaunchersVariablesGiveTheShare(String variables, String share) {
        assertEquals(
                Optional.ofNullable(share).map(Share::parse),
                Share.of(Stream.of(variables.split(" "))
                        .collect(Collectors.toMap(each -> each.split("=")[0], each -> each.split("=")[1]))));
    }
}
