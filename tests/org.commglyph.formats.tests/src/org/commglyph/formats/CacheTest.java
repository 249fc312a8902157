package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.builder.Portion;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Shards;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheTest extends InSandbox {
    private static final Path EXAMPLE = Inputs.ROOT.resolve("examples/patterns-1280.paje.gz");

    private long checksumOf(Path trace, Stores stores) {
        try (Trace opened = stores.open(TraceSource.at(trace), Progress.NONE)) {
            return opened.checksum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path storeOf(Path trace, Stores stores) throws IOException {
        try (Trace opened = stores.open(TraceSource.at(trace), Progress.NONE)) {
            return opened.file();
        }
    }

    @Test
    void aStoreWithAnyByteChangedOrCutOffIsRebuilt() throws IOException {
        Path trace = Inputs.fixture("patterns-blocking-smpi-16.paje.gz");
        List<String> calls = Describe.calls(sandbox.open(trace));
        Path store = storeOf(trace, new Stores(sandbox.path("other")));
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            byte[] bytes = Files.readAllBytes(store);
            FileTime modified = Files.getLastModifiedTime(store);
            int place = bytes.length - 1 - random.nextInt(trial % 2 == 0 ? bytes.length : 200);
            bytes[place] ^= 1 << random.nextInt(8);
            Files.write(store, trial % 5 == 0 ? Arrays.copyOf(bytes, place) : bytes);
            Files.setLastModifiedTime(store, modified);
            try (Trace opened = new Stores(sandbox.path("other")).open(TraceSource.at(trace), Progress.NONE)) {
                assertEquals(calls, Describe.calls(opened));
                assertEquals(checksumOf(trace, sandbox.stores()), opened.checksum());
            }
        }
    }

    @Test
    void aLargeStoreThatWasWrittenToIsChecked() throws IOException {
        Path file = sandbox.path("large");
        try (StoreWriter writer = new StoreWriter(sandbox.path(""), sandbox.path(""))) {
            writer.longs("numbers", 5_000_000, index -> (long) index << 41 ^ index * 0x9E3779B97F4A7C15L);
            writer.commit(file);
        }
        new StoreReader(Files.copy(file, sandbox.path("copy"))).close();
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.write(ByteBuffer.wrap(new byte[] {7}), 20_000_007);
        }
        assertTrue(assertThrows(IOException.class, () -> new StoreReader(file))
                .getMessage()
                .endsWith("damaged"));
    }

    @Test
    void theLeastRecentlyUsedStoresGoAndOtherFilesStay() throws IOException {
        Stores roomy = sandbox.stores();
        List<Path> traces = Stream.of("a", "b", "c")
                .map(name -> sandbox.path(name + ".paje.gz"))
                .toList();
        for (Path trace : traces) {
            Files.copy(EXAMPLE, trace);
        }
        Path first = storeOf(traces.get(0), roomy);
        Path second = storeOf(traces.get(1), roomy);
        storeOf(traces.get(0), roomy);
        Path notes = sandbox.write("stores/notes.store", "mine");
        Path building = sandbox.write("stores/store1.tmp", "another process is at work");
        Files.setLastModifiedTime(sandbox.write("stores/store2.tmp", "it was killed"), FileTime.fromMillis(0));
        Path third = storeOf(traces.get(2), new Stores(roomy.folder(), 5 * Files.size(first) / 2, true));
        try (Stream<Path> left = Files.list(roomy.folder())) {
            assertEquals(Set.of(first, third, notes, building), left.collect(Collectors.toSet()), "and not " + second);
        }
    }

    @Test
    void clearingLeavesOnlyOtherFilesAndThoseBeingWritten() throws IOException {
        Stores stores = sandbox.stores();
        storeOf(EXAMPLE, stores);
        Path notes = sandbox.write("stores/notes.store", "mine");
        sandbox.write("stores/store1.tmp", "it was killed just now");
        sandbox.write("stores/unpacked2/files/trace", "so was this");
        Path file = stores.folder().resolve("written");
        try (StoreWriter living = new StoreWriter(stores.folder(), sandbox.path(""))) {
            new Cache(stores.folder()).clear();
            living.commit(file);
        }
        try (Stream<Path> left = Files.list(stores.folder())) {
            assertEquals(Set.of(notes, file), left.collect(Collectors.toSet()));
        }
    }

    @Test
    void clearingSparesAnArchiveThatIsBeingRead() throws IOException {
        Path archive = Inputs.fixture("patterns-subcomm-scorep-16.tar.xz");
        Stores stores = sandbox.stores();
        Progress clearing = (task, done) -> assertDoesNotThrow(new Cache(stores.folder())::clear);
        try (Trace trace = stores.open(TraceSource.at(archive), clearing)) {
            assertEquals(checksumOf(archive, new Stores(sandbox.path("other"))), trace.checksum());
        }
    }

    @Test
    void buildsAtTheSameTimeAgreeWhateverTheirThreads() {
        for (Path trace : List.of(
                EXAMPLE,
                Inputs.fixture("patterns-subcomm-scorep-16.tar.xz"),
                Inputs.fixture("patterns-nonblocking-extrae-16.tar.xz"),
                Inputs.fixture("ringshift-projections-8.tar.xz"))) {
            List<ForkJoinPool> pools = Stream.of(1, 2, 7).map(ForkJoinPool::new).toList();
            List<CompletableFuture<Long>> builds = pools.stream()
                    .map(pool -> CompletableFuture.supplyAsync(() -> checksumOf(trace, sandbox.stores()), pool))
                    .toList();
            assertEquals(
                    Set.of(checksumOf(trace, new Stores(sandbox.path("alone")))),
                    builds.stream().map(CompletableFuture::join).collect(Collectors.toSet()));
            pools.forEach(ForkJoinPool::shutdown);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "patterns-subcomm-scorep-16",
                "requests-eztrace-13",
                "patterns-nonblocking-extrae-16",
                "handwritten-otf1",
                "ringshift-projections-8",
                "ringshift-summary-8"
            })
    void blocksOfAnySizeGiveTheSameTrace(String name) throws IOException {
        Path folder = sandbox.unpack(Inputs.fixture(name + ".tar.xz"));
        Trace whole = sandbox.open(folder);
        for (int slab : new int[] {1, 1000}) {
            Trace cut = sandbox.open(folder, slab);
            assertTrue(
                    slab > 1 || cut.stored().list(Shards.BLOCKS, Integer.class).size() > 1);
            assertEquals(whole.summary(), cut.summary());
            assertEquals(Describe.calls(whole), Describe.calls(cut));
            assertEquals(Describe.samples(whole), Describe.samples(cut));
            assertEquals(Set.copyOf(Describe.messages(whole)), Set.copyOf(Describe.messages(cut)));
        }
    }

    @Test
    void fiftyOpensAndClosesLeaveNoFileOpenOrMapped() throws IOException {
        Inputs.skipUnless(Files.exists(Path.of("/proc/self/maps")), "there is no /proc");
        for (int turn = 0; turn < 50; turn++) {
            try (Trace trace = new Stores(sandbox.path("stores" + turn % 10))
                            .open(TraceSource.at(Inputs.fixture("patterns-subcomm-scorep-16.tar.xz")), Progress.NONE);
                    Run run = Run.of(trace, OptionalInt.empty(), Progress.NONE)) {
                assertTrue(run.steps().count() > 0 && held() > 0);
            }
        }
        assertEquals(0, held());
    }

    private long held() throws IOException {
        String folder = sandbox.path("").toString();
        long held = Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains(folder))
                .count();
        for (File descriptor : new File("/proc/self/fd").listFiles()) {
            held += descriptor.getCanonicalPath().startsWith(folder) ? 1 : 0;
        }
        return held;
    }

    @Test
    void aPortionHasTheMessagesWithBothEndsInItAndNoDamage() throws IOException {
        Random random = new Random(2);
        for (String name : List.of(
                "patterns-subcomm-scorep-16.tar.xz",
                "patterns-blocking-smpi-16.paje.gz",
                "patterns-nonblocking-extrae-16.tar.xz")) {
            Trace whole = sandbox.open(Inputs.fixture(name));
            Messages all = whole.messages();
            for (int trial = 0; trial < 4; trial++) {
                long[] times = random.ints(2, 0, all.count())
                        .mapToLong(all::sendTime)
                        .sorted()
                        .toArray();
                Portion portion = new Portion(
                        Numbers.parse(random.nextInt(6) + ":" + (8 + random.nextInt(8))),
                        new Window(times[0], times[1]));
                List<String> inside = IntStream.range(0, all.count())
                        .filter(each -> portion.holds(all.sender(each)) && portion.holds(all.receiver(each)))
                        .filter(each -> LongStream.of(all.sendTime(each), all.receiveTime(each))
                                .allMatch(time -> time >= times[0] && time <= times[1]))
                        .mapToObj(Describe.messages(whole)::get)
                        .toList();
                try (Trace part = sandbox.stores()
                        .open(TraceSource.at(Inputs.fixture(name)), Optional.empty(), portion, Progress.NONE)) {
                    assertEquals(inside, Describe.messages(part));
                    assertEquals(
                            0,
                            part.summary().count(Damage.Kind.UNMATCHED_SEND)
                                    + part.summary().count(Damage.Kind.UNMATCHED_RECEIVE));
                    assertTrue(IntStream.range(0, part.calls().count())
                            .allMatch(call -> part.calls().start(call) >= times[0]
                                    && part.calls().end(call) <= times[1]
                                    && portion.holds(
                                            part.locations().rank(part.calls().location(call)))));
                }
            }
        }
    }
}
