package org.commglyph.trace.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jdt.annotation.Nullable;

/**
 * Hands out memory outside the heap: the process's own while an allowance lasts, and then a temporary file's, which
 * goes when this is closed or the process dies. Not thread-safe.
 */
final class Segments implements AutoCloseable {
    private static final int IN_MEMORY = 4 << 20;
    private static final int IN_FILE = 32 << 20;
    private static final int SYSTEM_PAGE = 4096;

    /** The bytes of memory that all segments may still take. Java bounds direct buffers by the heap's size. */
    private static final AtomicLong ALLOWANCE =
            new AtomicLong(Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 2));

    /** One large user leaves some for the small and short-lived ones. */
    private static final long MOST_IN_MEMORY = ALLOWANCE.get() / IN_MEMORY * 2 / 3;

    private final Path folder;
    private final Buffers memory = Buffers.create();
    private int inMemory;
    private @Nullable Mappings file;
    private long mapped;

    /** Another core takes the page faults of the next segment, which are a quarter of the time of a large trace. */
    private @Nullable CompletableFuture<ByteBuffer> ahead;

    /** A user who may only read {@code folder} has the system's temporary one. */
    Segments(Path folder) {
        this.folder = Files.isWritable(folder) ? folder : Path.of(System.getProperty("java.io.tmpdir", "."));
    }

    /** Some megabytes of zeros. */
    ByteBuffer next() {
        CompletableFuture<ByteBuffer> ready = ahead;
        if (ready == null
                && inMemory < MOST_IN_MEMORY
                && ALLOWANCE.getAndUpdate(left -> left < IN_MEMORY ? left : left - IN_MEMORY) >= IN_MEMORY) {
            inMemory++;
            return memory.allocate(IN_MEMORY);
        }
        ByteBuffer segment = ready == null ? map() : ready.join();
        ByteBuffer following = map();
        ahead = CompletableFuture.supplyAsync(
                () -> touch(following), task -> new Thread(task, "Commglyph scratch").start());
        return segment;
    }

    private ByteBuffer map() {
        try {
            // A write to a mapped page that the disk has no room for would kill the thread.
            Disk.require(folder, 4L * IN_FILE);
            Mappings open = file;
            if (open == null) {
                open = new Mappings(FileChannel.open(
                        Files.createTempFile(folder, "scratch", ".tmp"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE));
                file = open;
            }
            mapped += IN_FILE;
            return open.map(FileChannel.MapMode.READ_WRITE, mapped - IN_FILE, IN_FILE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ByteBuffer touch(ByteBuffer segment) {
        for (int at = 0; at < segment.capacity(); at += SYSTEM_PAGE) {
            segment.put(at, (byte) 0);
        }
        return segment;
    }

    @Override
    public void close() {
        memory.close();
        ALLOWANCE.addAndGet((long) IN_MEMORY * inMemory);
        inMemory = 0;
        Optional.ofNullable(ahead)
                .ifPresent(touching -> touching.exceptionally(failure -> ByteBuffer.allocate(0))
                        .join());
        Optional.ofNullable(file).ifPresent(Mappings::close);
    }
}
