package org.commglyph.trace.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * Writable columns outside the heap: in memory while the process's allowance lasts, and then in a temporary file, which
 * goes when this is closed or the process dies. Not thread-safe.
 */
public final class Scratch implements AutoCloseable {
    private static final int IN_MEMORY = 4 << 20;
    private static final int FIRST_SEGMENT = 8 << 20;
    private static final int LARGEST_SEGMENT = 256 << 20;

    /** The bytes of memory that all scratches may still take. Java bounds direct buffers by the heap's size. */
    private static final AtomicLong ALLOWANCE =
            new AtomicLong(Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 2));

    private final List<ByteBuffer> inMemory = new ArrayList<>();
    private final Path folder;
    private final Mappings mappings;
    private ByteBuffer segment = ByteBuffer.allocate(0);
    private long mapped;

    public Scratch(Path folder) {
        this.folder = folder;
        try {
            Path file = Files.createTempFile(folder, "scratch", ".tmp");
            mappings = new Mappings(FileChannel.open(
                    file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Another scratch file in the same folder, for columns that are needed for a shorter time. */
    public Scratch temporary() {
        return new Scratch(folder);
    }

    /** An empty column that grows. */
    public IntColumn ints() {
        return new IntColumn(this::take);
    }

    /** A column of {@code size} zeros. */
    public IntColumn ints(int size) {
        IntColumn column = ints();
        column.allocate(size);
        return column;
    }

    public IntColumn ints(int size, IntUnaryOperator values) {
        IntColumn column = ints(size);
        for (int index = 0; index < size; index++) {
            column.set(index, values.applyAsInt(index));
        }
        return column;
    }

    /** An empty column that grows. */
    public LongColumn longs() {
        return new LongColumn(this::take);
    }

    /** A column of {@code size} zeros. */
    public LongColumn longs(int size) {
        LongColumn column = longs();
        column.allocate(size);
        return column;
    }

    public LongColumn longs(int size, IntToLongFunction values) {
        LongColumn column = longs(size);
        for (int index = 0; index < size; index++) {
            column.set(index, values.applyAsLong(index));
        }
        return column;
    }

    private ByteBuffer take(int bytes) {
        int aligned = (bytes + 7) & ~7;
        if (segment.remaining() < aligned) {
            segment = inMemory().orElseGet(this::mapSegment);
        }
        int start = segment.position();
        segment.position(start + aligned);
        return segment.slice(start, bytes);
    }

    private Optional<ByteBuffer> inMemory() {
        if (ALLOWANCE.getAndUpdate(left -> left < IN_MEMORY ? left : left - IN_MEMORY) < IN_MEMORY) {
            return Optional.empty();
        }
        inMemory.add(ByteBuffer.allocateDirect(IN_MEMORY));
        return Optional.of(inMemory.get(inMemory.size() - 1));
    }

    private ByteBuffer mapSegment() {
        long bytes = Math.max(FIRST_SEGMENT, Math.min(LARGEST_SEGMENT, mapped));
        try {
            // A write to a mapped page that the disk has no room for would kill the thread.
            Disk.require(folder, 2 * bytes);
            mapped += bytes;
            return mappings.map(FileChannel.MapMode.READ_WRITE, mapped - bytes, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        inMemory.forEach(Mappings::release);
        ALLOWANCE.addAndGet((long) IN_MEMORY * inMemory.size());
        inMemory.clear();
        mappings.close();
    }
}
