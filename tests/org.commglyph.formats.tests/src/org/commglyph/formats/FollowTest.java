package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.CompleteRounds;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.formats.io.Input;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Clocks;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Slab;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real recordings, written again in pieces that end anywhere. */
class FollowTest extends InSandbox {
    private static final int SLAB = 300;

    private final List<String> notices = new ArrayList<>();

    private Follower follow(Path entry) throws IOException {
        return new Follower(
                new Stores(sandbox.path("followed"), Long.MAX_VALUE, true, OptionalLong.of(SLAB)),
                TraceSource.at(entry),
                Optional.empty(),
                true,
                CompleteRounds::actionsOf,
                notices::add);
    }

    private static byte[] plain(Path file) throws IOException {
        try (Input input = new Input(file)) {
            return input.stream().readAllBytes();
        }
    }

    private static void append(Path file, byte[] bytes, int to) throws IOException {
        Files.write(
                file,
                Arrays.copyOfRange(bytes, (int) Files.size(file), Math.min(bytes.length, to)),
                StandardOpenOption.APPEND);
    }

    private static Set<String> rounds(Trace trace) {
        try (Run run = Run.of(trace, OptionalInt.empty(), Progress.NONE)) {
            Occurrences all = run.patterns().occurrences();
            return IntStream.range(0, all.count())
                    .mapToObj(each -> run.patterns().of(each).formula().label() + ", " + all.messageCount(each)
                            + " from " + all.start(each) + " to " + all.end(each))
                    .collect(Collectors.toSet());
        }
    }

    /**
     * Each update has only rounds of the finished trace, whole, and no damage of its own. At the end the stores agree.
     */
    private void assertKeepsUp(Path finished, Path growing, byte[] bytes) throws IOException {
        Trace whole = sandbox.open(finished, SLAB);
        Set<String> rounds = rounds(whole);
        Random random = new Random(1);
        int most = 0;
        long pending = 0;
        Files.write(growing, Arrays.copyOf(bytes, 700));
        try (Follower follower = follow(growing)) {
            for (int size = 700; size < bytes.length; ) {
                size += 1 + random.nextInt(bytes.length / 12);
                append(growing, bytes, size);
                for (Follower.Update update :
                        follower.poll(Progress.NONE).stream().toList()) {
                    try (update) {
                        Set<String> shown = rounds(update.trace());
                        assertEquals(
                                List.of(),
                                shown.stream()
                                        .filter(round -> !rounds.contains(round))
                                        .toList());
                        assertTrue(
                                Describe.damage(whole)
                                        .keySet()
                                        .containsAll(
                                                Describe.damage(update.trace()).keySet()),
                                update.trace().summary().toString());
                        most = Math.max(most, shown.size());
                        List<Slab> closed = update.trace()
                                .slabs()
                                .subList(0, update.trace().slabs().size() - 1);
                        assertEquals(
                                whole.slabs().subList(0, closed.size()).stream()
                                        .map(Slab::messages)
                                        .toList(),
                                closed.stream().map(Slab::messages).toList());
                        assertKnowsItsCalls(whole, update.trace());
                        List<String> samples = Describe.samples(update.trace());
                        assertEquals(
                                Describe.samples(whole).stream()
                                        .filter(Set.copyOf(samples)::contains)
                                        .distinct()
                                        .sorted()
                                        .toList(),
                                samples.stream().distinct().sorted().toList());
                        pending += update.pending();
                    }
                }
            }
            assertTrue(
                    most > rounds.size() / 2 && pending > 0 && follower.hasEnded(),
                    most + " of " + rounds.size() + ", " + pending);
            try (Follower.Update last = follower.end(Progress.NONE)) {
                assertEquals(Describe.calls(whole), Describe.calls(last.trace()));
                assertEquals(Describe.messages(whole), Describe.messages(last.trace()));
                assertEquals(
                        List.of(whole.summary(), rounds), List.of(last.trace().summary(), rounds(last.trace())));
            }
        }
        List<Cache.Entry> kept = new Cache(sandbox.path("followed")).entries();
        try (Trace again = new Stores(sandbox.path("followed"))
                .open(TraceSource.at(growing), (task, done) -> fail("the store was not kept"))) {
            assertEquals(
                    List.of(again.file()), kept.stream().map(Cache.Entry::path).toList());
        }
    }

    /** Each call that has ended is one of the finished trace, and each message is sent within its call. */
    private static void assertKnowsItsCalls(Trace whole, Trace soFar) {
        Set<String> all = Set.copyOf(Describe.calls(whole));
        assertEquals(
                List.of(),
                Describe.calls(soFar).stream()
                        .filter(call -> !all.contains(call)
                                && !call.endsWith("-" + soFar.summary().end()))
                        .toList());
        Messages messages = soFar.messages();
        IntStream.range(0, messages.count())
                .filter(each -> messages.send(each) != Actions.NONE)
                .forEach(each -> {
                    assertEquals(
                            messages.sender(each), soFar.rankOf(soFar.actions().call(messages.send(each))));
                    assertTrue(soFar.startOf(messages.send(each)) <= messages.sendTime(each)
                            && messages.sendTime(each) <= soFar.endOf(messages.send(each)));
                });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "patterns-blocking-smpi-16",
                "patterns-sendrecv-smpi-16",
                "patterns-anysource-smpi-16",
                "requests-smpi-13-internals",
                "straggler-ring-smpi-16",
                "stencil-default-smpi-16"
            })
    void paje(String name) throws IOException {
        Path finished = Inputs.fixture(name + ".paje.gz");
        assertKeepsUp(finished, sandbox.path("trace"), plain(finished));
    }

    /** Sends that complete much later, and ranks that wait long at a barrier. */
    @ParameterizedTest
    @CsvSource({
        "recorded/npb-bt-smpi-16/trace.paje.gz, 566015, Irregular",
        "public/paje/smpi-gemm-16/p2p-8.trace, 200520, (Barrier|All to one).*ranks.*"
    })
    void aRoundThatSomeRanksHaveYetToReachIsPending(String name, int bytes, String partial) throws IOException {
        try (Follower follower =
                        follow(sandbox.write("trace", Arrays.copyOf(plain(Inputs.shared("traces/" + name)), bytes)));
                Follower.Update update = follower.poll(Progress.NONE).orElseThrow()) {
            assertEquals(
                    List.of(),
                    rounds(update.trace()).stream()
                            .filter(round -> round.matches(partial + ", \\d+ from.*"))
                            .toList());
            assertEquals(Map.of(), Describe.damage(update.trace()));
        }
    }

    /** Rank 2's clock is ahead, and from the middle on still more. Only a Sendrecv gives a cut. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCorrectionOfTheClocksLastsWhileTheRunGrowsByAQuarter(boolean hasCuts) throws IOException {
        StringBuilder text = new StringBuilder("#Paraver (01/01/2026 at 00:00):999999999_ns:1(2):1:2(1:1,1:1)\n");
        for (long turn = 0; turn < 6000; turn++) {
            long[] now = {10_000 * turn, 10_000 * turn + (turn < 3000 ? 2000 : 3000)};
            for (int own = 0; own < 2; own++) {
                text.append("""
                        2:%1$d:1:%1$d:1:%2$d:50000001:%6$d
                        3:%1$d:1:%1$d:1:%2$d:%2$d:%3$d:1:%3$d:1:%4$d:%4$d:8:0
                        2:%1$d:1:%1$d:1:%5$d:50000001:0
                        """.formatted(
                                own + 1,
                                now[own],
                                2 - own,
                                now[1 - own] + 100,
                                now[own] + 100,
                                hasCuts || turn < 2000 ? 41 : 2));
            }
        }
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        Path growing = sandbox.write("trace.prv", Arrays.copyOf(bytes, 700));
        List<Clocks> seen = new ArrayList<>();
        try (Follower follower = follow(growing)) {
            for (int size = bytes.length / 4; size < bytes.length; size += bytes.length / 40) {
                append(growing, bytes, size);
                try (Follower.Update update = follower.poll(Progress.NONE).orElseThrow()) {
                    Trace trace = update.trace();
                    Messages messages = trace.messages();
                    assertEquals(
                            trace.clocks().residue(),
                            IntStream.range(0, messages.count())
                                    .mapToLong(each -> messages.sendTime(each) - messages.receiveTime(each))
                                    .reduce(0, Math::max));
                    assertTrue(IntStream.range(0, trace.calls().count())
                            .allMatch(call ->
                                    trace.calls().end(call) <= trace.summary().end()));
                    // A message's line comes at its send, and so may come after its receive's call.
                    assertTrue(IntStream.range(0, messages.count())
                            .allMatch(each -> trace.actions().call(messages.receive(each)) != Calls.NONE));
                    seen.add(trace.clocks());
                }
            }
        }
        assertEquals(-2000, seen.get(0).offsets()[1], 100);
        // The jump shows as a residue at first, and as a drift after the next fit.
        assertTrue(seen.stream().anyMatch(clocks -> clocks.drift() == 0 && clocks.residue() > 0));
        assertEquals(1000, seen.get(seen.size() - 1).drift(), 300);
    }

    @Test
    void pajeInGzip() throws IOException {
        Path finished = Inputs.fixture("patterns-blocking-smpi-16.paje.gz");
        assertKeepsUp(finished, sandbox.path("trace.gz"), Files.readAllBytes(finished));
    }

    @Test
    void paraver() throws IOException {
        Path archive = Inputs.fixture("patterns-nonblocking-extrae-16.tar.xz");
        Path growing = TraceSource.at(sandbox.unpack(archive)).file();
        assertKeepsUp(archive, growing, plain(growing));
    }

    /** Its counters are more than its calls, and lie in several stretches. */
    @Test
    void aParaverTraceKeepsEachThreadsCountersInOrder() throws IOException {
        StringBuilder text = new StringBuilder("#Paraver (01/01/2026 at 00:00):100000_ns:1(2):1:2(1:1,1:1)\n");
        for (int time = 10; time < 40_000; time += 10) {
            for (int task = 1; task <= 2; task++) {
                text.append("2:%d:1:%d:1:%d:50000002:%d:%d:%d\n"
                        .formatted(
                                task,
                                task,
                                time,
                                time % 20 == 0 ? 0 : 8,
                                time < 30_000 ? 7 : 6 + time % 20 / 10,
                                task * time));
            }
        }
        byte[] bytes = text.toString().getBytes(StandardCharsets.US_ASCII);
        List<String> all = Describe.samples(sandbox.open(sandbox.write("whole.prv", bytes)));
        Path growing = sandbox.write("trace.prv", Arrays.copyOf(bytes, 100));
        try (Follower follower = follow(growing)) {
            for (int size = 70_000; size < bytes.length; size += 20_000) {
                append(growing, bytes, size);
                try (Follower.Update update = follower.poll(Progress.NONE).orElseThrow()) {
                    long end = update.trace().summary().end();
                    assertEquals(
                            all.stream()
                                    .filter(sample -> Long.parseLong(sample.replaceAll(".*@|=.*", "")) <= end)
                                    .toList(),
                            Describe.samples(update.trace()));
                    assertTrue(update.trace().slabs().size() > 1);
                }
            }
        }
    }

    /** As Charm++ writes them: each log by itself, and the .sts last unless {@code isNamed}. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void projections(boolean isNamed) throws IOException {
        Path archive = Inputs.fixture("ringshift-projections-8.tar.xz");
        Path sts = TraceSource.at(sandbox.unpack(archive)).file();
        Map<Path, byte[]> files = new TreeMap<>();
        for (Path file : TraceSource.at(sts).files()) {
            files.put(file, Files.readAllBytes(file));
            Files.write(file, isNamed && file.equals(sts) ? files.get(file) : new byte[0]);
        }
        Trace whole = sandbox.open(archive);
        Set<String> messages = Set.copyOf(Describe.messages(whole));
        Random random = new Random(1);
        int most = 0;
        try (Follower follower = follow(sts)) {
            for (int turn = 0; turn < 12; turn++) {
                for (Path log : files.keySet().stream()
                        .filter(file -> !file.equals(sts))
                        .toList()) {
                    append(log, files.get(log), (int) Files.size(log) + random.nextInt(files.get(log).length / 7));
                }
                for (Follower.Update update :
                        follower.poll(Progress.NONE).stream().toList()) {
                    try (update) {
                        assertEquals(
                                List.of(Map.of(), isNamed),
                                List.of(
                                        Describe.damage(update.trace()),
                                        update.shown().isByChare()));
                        assertTrue(!isNamed || messages.containsAll(Describe.messages(update.trace())));
                        // What the chares' complete rounds lack is pending.
                        assertTrue(update.pending()
                                >= update.trace().messages().count()
                                        - update.shown().messages().count());
                        most = Math.max(most, update.shown().messages().count());
                    }
                }
            }
            assertTrue(most > messages.size() / 4, most + " of " + messages.size());
            for (Path file : files.keySet()) {
                append(file, files.get(file), Integer.MAX_VALUE);
            }
            assertTrue(follower.poll(Progress.NONE).isEmpty() && follower.hasEnded());
            try (Follower.Update last = follower.end(Progress.NONE)) {
                assertEquals(Describe.calls(whole), Describe.calls(last.trace()));
                assertEquals(
                        List.of(whole.summary(), rounds(sandbox.openByChare(archive))),
                        List.of(last.trace().summary(), rounds(last.shown())));
            }
        }
    }

    @Test
    void whatHasBeenReadIsNotReadAgain() throws IOException {
        byte[] bytes = plain(Inputs.ROOT.resolve("examples/patterns-1280.paje.gz"));
        int half = bytes.length / 2;
        Path growing = sandbox.write("trace", Arrays.copyOf(bytes, half));
        try (Follower follower = follow(growing)) {
            follower.poll(Progress.NONE).orElseThrow().close();
            byte[] spoilt = Arrays.copyOf(bytes, half * 3 / 2);
            Arrays.fill(spoilt, 1000, half - 1000, (byte) 'x');
            Files.write(growing, spoilt);
            try (Follower.Update next = follower.poll(Progress.NONE).orElseThrow()) {
                assertKnowsItsCalls(sandbox.open(sandbox.write("whole", bytes)), next.trace());
                assertEquals(
                        List.of((long) spoilt.length, List.of(), Map.of()),
                        List.of(follower.bytes(), notices, Describe.damage(next.trace())));
            }
        }
    }

    @Test
    void aFileThatIsReplacedOrShrinksStartsAgainWithANotice() throws IOException {
        byte[] first = plain(Inputs.fixture("patterns-blocking-smpi-16.paje.gz"));
        Path other = Inputs.fixture("stencil-default-smpi-16.paje.gz");
        Path growing = sandbox.write("trace", Arrays.copyOf(first, first.length / 2));
        try (Follower follower = follow(growing)) {
            follower.poll(Progress.NONE).orElseThrow().close();
            Files.write(growing, Arrays.copyOf(first, first.length / 4));
            follower.poll(Progress.NONE).orElseThrow().close();
            Files.write(growing, plain(other));
            assertTrue(follower.poll(Progress.NONE).isEmpty() && follower.hasEnded());
            try (Follower.Update last = follower.end(Progress.NONE)) {
                assertEquals(Describe.calls(sandbox.open(other)), Describe.calls(last.trace()));
            }
        }
        assertEquals(
                Collections.nCopies(
                        2, "trace has been replaced or has shrunk, so the trace is read again from its start"),
                notices);
    }

    @Test
    void aRunThatWasKilledEndsWithTheDamageOfAPlainOpen() throws IOException {
        byte[] bytes = plain(Inputs.fixture("patterns-blocking-smpi-16.paje.gz"));
        Path cut = sandbox.write("trace", Arrays.copyOf(bytes, bytes.length - 20_001));
        try (Follower follower = follow(cut)) {
            follower.poll(Progress.NONE).orElseThrow().close();
            assertFalse(follower.hasEnded());
            try (Follower.Update last = follower.end(Progress.NONE)) {
                assertEquals(sandbox.open(cut).summary(), last.trace().summary());
                assertFalse(last.trace().summary().damage().isEmpty());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"comd-smpi-24/trace.paje.gz, trace.paje", "lammps-eztrace-12/trace.tar.xz, ''"})
    void theBeginningOfALargeTraceHasItsFirstRoundsUntilThereIsAStore(String name, String plain) throws IOException {
        Path packed = Inputs.known("applications/" + name);
        TraceSource source =
                TraceSource.at(plain.isEmpty() ? sandbox.unpack(packed) : sandbox.write(plain, plain(packed)));
        long size = source.files().stream()
                .mapToLong(file -> file.toFile().length())
                .sum();
        Set<String> first;
        try (Follower.Update update = beginningOf(source, size / 11).orElseThrow()) {
            first = rounds(update.trace().asRecorded());
        }
        assertEquals(Optional.empty(), beginningOf(source, size / 2));
        Set<String> all = rounds(sandbox.open(source.file()).asRecorded());
        assertEquals(
                List.of(), first.stream().filter(round -> !all.contains(round)).toList());
        assertTrue(first.size() > all.size() / 30 && first.size() < all.size() / 3, first.size() + " of " + all.size());
        assertEquals(Optional.empty(), beginningOf(source, size / 11));
    }

    private Optional<Follower.Update> beginningOf(TraceSource source, long size) {
        return Follower.beginningOf(
                sandbox.stores(), source, Optional.empty(), size, CompleteRounds::actionsOf, Progress.NONE);
    }
}
