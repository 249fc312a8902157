package org.commglyph.trace;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.Capacity;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.StoreWriter;
import org.junit.jupiter.api.Test;

class StoreTest extends InSandbox {
    @Test
    void columnsKeepTheirValuesAcrossPagesAndThroughAStore() throws IOException {
        int size = 200_001;
        IntColumn grown = sandbox.scratch().ints();
        IntStream.range(0, size).forEach(index -> grown.add(-3 * index));
        Path file = sandbox.path("columns");
        try (StoreWriter writer = new StoreWriter(sandbox.path(""), sandbox.path(""))) {
            writer.column("ints", grown);
            writer.put("text", "odd");
            writer.longs("longs", size, index -> (long) index << 33);
            writer.commit(file);
        }
        try (StoreReader reader = new StoreReader(file)) {
            IntColumn ints = reader.ints("ints");
            LongColumn longs = reader.longs("longs");
            assertEquals(size, ints.size());
            assertEquals("odd", reader.get("text", String.class));
            assertTrue(IntStream.range(0, size)
                    .allMatch(at -> ints.get(at) == -3 * at && longs.get(at) == (long) at << 33));
        }
    }

    @Test
    void aColumnThrowsOnceItsMemoryIsGone() throws IOException {
        Scratch scratch = sandbox.scratch();
        IntColumn own = scratch.ints(10);
        try (StoreWriter writer = new StoreWriter(sandbox.path(""), sandbox.path(""))) {
            writer.longs("longs", 10, index -> index);
            writer.commit(sandbox.path("store"));
        }
        LongColumn stored;
        try (StoreReader reader = new StoreReader(sandbox.path("store"))) {
            stored = reader.longs("longs");
        }
        scratch.close();

        assertThrows(IndexOutOfBoundsException.class, () -> stored.get(3));
        assertThrows(IndexOutOfBoundsException.class, () -> own.set(3, 1));
        assertThrows(IllegalStateException.class, () -> own.add(1));
    }

    @Test
    void aStoreThatIsNotCommittedLeavesNothing() throws IOException {
        try (StoreWriter writer = new StoreWriter(sandbox.path(""), sandbox.path(""))) {
            writer.ints("ints", 10, index -> index);
        }
        try (Stream<Path> files = Files.list(sandbox.path(""))) {
            assertEquals(List.of(), files.toList());
        }
    }

    @Test
    void aTableThatNoColumnHoldsIsRefusedInWords() {
        assertEquals(8 * 268_427_264, Capacity.of(268_427_264, 8, "operation"));
        for (long count : new long[] {268_427_265, 1L << 29, 1L << 32}) {
            assertTrue(assertThrows(Capacity.ExceededException.class, () -> Capacity.of(count, 8, "operation"))
                    .getMessage()
                    .startsWith("more than 268,427,264 operations, which is the limit"));
        }
    }

    @Test
    void allCoresSortAsOneDoes() throws Exception {
        int[] keys = new Random(2).ints(400_000, -1, 500).toArray();
        int[] values = new Random(3).ints(keys.length, 0, 50).toArray();
        ForkJoinPool pool = new ForkJoinPool(5);
        Buckets buckets = pool.submit(() -> {
                    Buckets sorted = Buckets.sortOnAllCores(keys.length, 500, item -> keys[item], sandbox.scratch());
                    sorted.sortEach((one, other) -> Integer.compare(values[one], values[other]), sandbox.scratch());
                    return sorted;
                })
                .get();
        pool.shutdown();
        assertEquals(
                IntStream.range(0, keys.length)
                        .filter(item -> keys[item] >= 0)
                        .boxed()
                        .sorted(Comparator.<Integer>comparingInt(item -> keys[item])
                                .thenComparingInt(item -> values[item]))
                        .toList(),
                IntStream.range(0, 500)
                        .flatMap(key -> IntStream.of(buckets.toArray(key)))
                        .boxed()
                        .toList());
    }

    @Test
    void bucketsSortStablyAndLeaveOutNegativeKeys() {
        int[] keys = new Random(1).ints(1000, -1, 7).toArray();
        Buckets buckets = Buckets.sort(keys.length, 7, item -> keys[item], sandbox.scratch());
        for (int key = 0; key < 7; key++) {
            int wanted = key;
            assertArrayEquals(
                    IntStream.range(0, keys.length)
                            .filter(item -> keys[item] == wanted)
                            .toArray(),
                    buckets.toArray(key));
        }
    }
}
