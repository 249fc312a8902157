package org.commglyph.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.commglyph.analysis.Keeping;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.program.Phase;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.store.Crew;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeptDelaysTest extends InSandbox {
    /** What the analysis has said that it does. */
    private final Set<String> tasks = ConcurrentHashMap.newKeySet();

    /** All that is said of the whole run and of its last phase, which is found from what is kept. */
    private List<String> answers(Run run) {
        tasks.clear();
        try (Delays delays = Delays.of(run, true, Crew.ALONE, (task, done) -> tasks.add(task))) {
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

    @ParameterizedTest
    @ValueSource(
            strings = {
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
                "training/hang-absent"
            })
    void aSecondOpenFindsNothingAnewAndSaysTheSame(String name) throws IOException {
        Run run = sandbox.analyse(sandbox.open(Inputs.known(name), 2000));
        List<String> first = answers(run);
        assertEquals(first, answers(sandbox.analyse(run.trace())));
        assertEquals(Set.of(), tasks);
    }

    @Test
    void damagedOnesAreFoundAgain() throws IOException {
        Run run = sandbox.analyse(sandbox.open(Inputs.known("applications/comd-smpi-24")));
        List<String> first = answers(run);
        for (String ending : List.of(Keeping.WAITS, Keeping.DETAILS)) {
            Path file = run.trace().fileBeside(ending);
            byte[] bytes = Files.readAllBytes(file);
            Arrays.fill(bytes, bytes.length / 8, bytes.length / 4, (byte) 7);
            Files.write(file, bytes);
            assertEquals(first, answers(run));
            assertFalse(Arrays.equals(bytes, Files.readAllBytes(file)));
            assertTrue(answers(run).equals(first) && tasks.isEmpty());
        }
    }
}
