package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Picture;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.explore.Details;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Navigator;
import org.commglyph.formats.io.Input;
import org.commglyph.report.text.Diagnosis;
import org.commglyph.report.text.Synopsis;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Sandbox;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded mutations of our own fixtures. Each must open and be analysed and drawn, or be refused with one line. */
class FuzzTest {
    private static final int TRIES = Integer.getInteger("commglyph.fuzz", 60);

    private static final List<String> RECORDINGS =
            List.of("extrae4-iprobe", "extrae4-gather-sub", "simgrid-iprobe", "simgrid-deadlock", "eztrace-sizes");

    private static final List<String> JOBS =
            List.of("hang-absent/fr", "hang-absent/fr-json", "hang-absent/kineto", "zoo-2.14.1/kineto");

    static Stream<String> fixtures() throws IOException {
        try (Stream<Path> files = Files.list(Inputs.fixture(""))) {
            return Stream.of(
                            files.map(file -> file.getFileName().toString())
                                    .sorted()
                                    .toList(),
                            RECORDINGS,
                            JOBS)
                    .flatMap(List::stream);
        }
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aMutatedTraceNeverCrashes(String fixture) throws IOException {
        int opened = 0;
        try (Sandbox original = new Sandbox()) {
            Path entry = RECORDINGS.contains(fixture)
                    ? TraceSource.at(original.recording(fixture)).file()
                    : JOBS.contains(fixture)
                            ? expandEach(Inputs.known("training/" + fixture), original)
                            : expand(Inputs.fixture(fixture), original);
            List<Path> files = TraceSource.at(entry).format().files(entry);
            for (int seed = 0; seed < TRIES; seed++) {
                Random random = new Random(31L * seed + fixture.hashCode());
                Path file = files.get(random.nextInt(random.nextBoolean() ? Math.min(2, files.size()) : files.size()));
                byte[] bytes = Files.readAllBytes(file);
                Files.write(file, mutate(bytes, random));
                opened += assertDoesNotThrow(() -> opens(entry), fixture + ", seed " + seed) ? 1 : 0;
                Files.write(file, bytes);
            }
        }
        assertTrue(opened > TRIES / 5, "only " + opened + " opened");
    }

    private static Path expand(Path fixture, Sandbox sandbox) throws IOException {
        if (TraceSource.at(fixture).isArchive()) {
            return TraceSource.at(sandbox.unpack(fixture)).file();
        }
        try (Input input = new Input(fixture)) {
            return sandbox.write("trace", input.stream().readAllBytes());
        }
    }

    private static Path expandEach(Path folder, Sandbox sandbox) throws IOException {
        for (Path file : TraceSource.at(folder).format().files(folder)) {
            try (Input input = new Input(file)) {
                sandbox.write(
                        "job/" + file.getFileName().toString().replace(".gz", ""),
                        input.stream().readAllBytes());
            }
        }
        return sandbox.path("job");
    }

    private static byte[] mutate(byte[] original, Random random) {
        byte[] bytes = original.clone();
        for (int changes = 1 + random.nextInt(8); changes > 0 && bytes.length > 0; changes--) {
            int at = random.nextInt(bytes.length);
            int from = random.nextInt(bytes.length);
            switch (random.nextInt(10)) {
                case 0 -> bytes = random.nextInt(3) == 0 ? Arrays.copyOf(bytes, at) : bytes;
                case 1, 2 ->
                    System.arraycopy(
                            bytes, from, bytes, at, Math.min(random.nextInt(200), bytes.length - Math.max(at, from)));
                case 3, 4 -> bytes[at] = (byte) random.nextInt(256);
                case 5 -> bytes[at] = (byte) (random.nextBoolean() ? 0xFF : '-');
                default ->
                    bytes[at] = (byte)
                            (Character.isDigit(bytes[at])
                                    ? '0' + random.nextInt(10)
                                    : bytes[at] ^ 1 << random.nextInt(4));
            }
        }
        return bytes;
    }

    private static boolean opens(Path entry) throws IOException {
        try (Sandbox sandbox = new Sandbox()) {
            Run run = sandbox.analyse(sandbox.open(entry));
            assertEquals(
                    run.trace().messages().count(),
                    run.patterns().all().stream().mapToLong(Pattern::messages).sum());
            Chart chart = new Chart(run);
            chart.setDelays(sandbox.delays(run));
            assertFalse(Diagnosis.of(run, chart.delays().map(Verdict::of), Progress.NONE)
                            .listings()
                            .isEmpty()
                    || Synopsis.of(run, chart.delays().map(Verdict::of))
                            .listings()
                            .isEmpty());
            Explorer explorer = new Explorer(chart);
            explorer.setLook(explorer.look().with(chart.delays(), true));
            chart.sites();
            chart.groupings().forEach(explorer::setGrouping);
            IntStream.range(0, Math.min(1, run.trace().ranks())).forEach(explorer::toggleExpanded);
            List<ColourBy> choices = ColourBy.offered(run.trace());
            for (TimeAxis axis : TimeAxis.values()) {
                explorer.setAxis(axis);
                explorer.setLook(explorer.look()
                        .with(choices.get((int) ((run.trace().summary().events() + axis.ordinal()) % choices.size()))));
                Picture picture = chart.draw(Frame.of(explorer.viewport(), 300, 240), explorer.look(), Progress.NONE);
                new Navigator(explorer).selectMiddle();
                explorer.overlay(picture, List.of());
                explorer.item()
                        .ifPresent(item -> assertFalse(
                                new Details(chart, item).properties().isEmpty()));
            }
            return true;
        } catch (TraceException e) {
            assertEquals(1, e.getMessage().lines().count());
            return false;
        }
    }
}
