package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Keeping;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.program.Phase;
import org.commglyph.formats.Cache;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.TaskCrew;
import org.commglyph.trace.store.Crew;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KeptDelaysTest extends InSandbox {
    /** What the analysis has said that it does. */
    private final Set<String> tasks = ConcurrentHashMap.newKeySet();

    /** All that is said of the whole run and of its last phase, which is found from what is kept. */
    private List<String> answers(Run run) {
        return answers(run, Crew.ALONE);
    }

    private List<String> answersAsTask(Run run, double place) {
        try (TaskCrew crew = new TaskCrew(run.trace().annex(), place)) {
            return answers(run, crew);
        }
    }

    private List<String> answers(Run run, Crew crew) {
        tasks.clear();
        try (Delays delays = Delays.of(run, true, crew, (task, done) -> tasks.add(task))) {
            tasks.remove("");
            List<Phase> phases = delays.structure().phases();
            return Stream.of(phases, phases.subList(phases.size() - 1, phases.size()))
                    .map(some -> Verdict.of(delays, some, Progress.NONE))
                    .flatMap(verdict -> Stream.of(
                            new SummaryJson(verdict).toJson(),
                            new DelaysJson(run, delays).toJson(verdict, verdict.efficiency(Progress.NONE))))
                    .map(json -> new String(json.toBytes(), StandardCharsets.UTF_8))
                    .toList();
        }
    }

    static Stream<String> traces() {
        return Stream.of(
                "applications/comd-smpi-24",
                "applications/hpl-smpi-24",
                "applications/lammps-eztrace-12",
                "applications/prkpic-smpi-24",
                "faults/extrae4-test",
                "faults/otf2-buffer-flush",
                "faults/otf2-hang-absent",
                "faults/otf2-probe",
                "faults/simgrid-fence",
                "faults/simgrid-waitsome",
                "training/mesh",
                "training/hang-absent");
    }

    @ParameterizedTest
    @MethodSource("traces")
    void aSecondOpenFindsNothingAnewAndSaysTheSame(String name) throws IOException {
        Run run = sandbox.analyse(sandbox.open(Inputs.known(name), 2000));
        List<String> first = answers(run);
        assertEquals(first, answers(sandbox.analyse(run.trace())));
        assertEquals(Set.of(), tasks);
    }

    private static void forget(Run run) throws IOException {
        Files.delete(run.trace().annex().fileOf(Keeping.WAITS));
        Files.delete(run.trace().annex().fileOf(Keeping.DETAILS));
    }

    @ParameterizedTest
    @MethodSource("traces")
    void tasksSayAndKeepWhatOneProcessDoes(String name) throws IOException, InterruptedException, ExecutionException {
        Run run = sandbox.analyse(sandbox.open(Inputs.known(name), 2000));
        List<String> alone = answers(run);
        forget(run);
        List<FutureTask<List<String>>> crew = IntStream.range(0, 3)
                .mapToObj(task -> new FutureTask<>(() -> answersAsTask(run, task / 3.0)))
                .toList();
        crew.forEach(task -> new Thread(task).start());
        for (FutureTask<List<String>> task : crew) {
            assertEquals(alone, task.get());
        }
        assertEquals(alone, answers(run));
        assertEquals(Set.of(), tasks);
    }

    @Test
    void aTaskDoesOnlyTheChoresThatAreMissingDamagedOrOfADeadTask() throws IOException {
        Run run = sandbox.analyse(sandbox.open(Inputs.known("applications/comd-smpi-24"), 2000));
        List<String> first = answersAsTask(run, 0);
        forget(run);
        List<Path> chores = new Cache(run.trace().file().getParent())
                .entries().stream()
                        .map(Cache.Entry::path)
                        .filter(file -> file.toString().contains(".chore."))
                        .sorted()
                        .toList();
        Random chance = new Random(1);
        Map<Path, Boolean> areSpared = new HashMap<>();
        FileTime old = FileTime.fromMillis(0);
        for (Path file : chores) {
            int fate = chance.nextInt(4);
            areSpared.put(file, fate == 0);
            if (fate == 1) {
                byte[] bytes = Files.readAllBytes(file);
                bytes[bytes.length - 30] ^= 1;
                Files.write(file, bytes);
            }
            Files.setLastModifiedTime(file, old);
            if (fate == 2) {
                Files.delete(file);
            } else if (fate == 3) {
                Files.move(file, Path.of(file + ".claim"));
            }
        }
        assertEquals(first, answersAsTask(run, 0.5));
        assertTrue(chores.size() > 100);
        for (Path file : chores) {
            assertEquals(areSpared.get(file), Files.getLastModifiedTime(file).equals(old), file.toString());
            assertFalse(Files.exists(Path.of(file + ".claim")));
        }
    }

    @Test
    void aTaskThatCannotWriteItsResultsSaysSo() throws IOException {
        Run run = sandbox.analyse(sandbox.open(Inputs.known("applications/comd-smpi-24")));
        Files.createDirectories(run.trace().annex().fileOf(Keeping.WAITS).resolve("in-the-way"));
        assertTrue(assertThrows(UncheckedIOException.class, () -> answersAsTask(run, 0))
                .getMessage()
                .contains("lacks the room"));
    }

    @Test
    void damagedOnesAreFoundAgain() throws IOException {
        Run run = sandbox.analyse(sandbox.open(Inputs.known("applications/comd-smpi-24")));
        List<String> first = answers(run);
        for (String ending : List.of(Keeping.WAITS, Keeping.DETAILS)) {
            Path file = run.trace().annex().fileOf(ending);
            byte[] bytes = Files.readAllBytes(file);
            Arrays.fill(bytes, bytes.length / 8, bytes.length / 4, (byte) 7);
            Files.write(file, bytes);
            assertEquals(first, answers(run));
            assertFalse(Arrays.equals(bytes, Files.readAllBytes(file)));
            assertTrue(answers(run).equals(first) && tasks.isEmpty());
        }
    }
}
