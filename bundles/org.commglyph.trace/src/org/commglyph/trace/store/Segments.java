package org.commglyph.trace.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.jdt.annotation.Nullable;

/**
 * Hands out memory outside the heap: the process's own while an allowance lasts, and then a temporary file's, which
 * goes when this is closed or the process dies. The process's own is used again and again, since the first touch of a
 * page costs more than the work that is done in it.
 */
final class Segments implements AutoCloseable {
    private static final int IN_MEMORY = 1 << 23;
    private static final int IN_FILE = 32 << 20;
    /** Without this gap the same rows of many columns would fall into one set of the processor's cache. */
    private static final int STAGGER = 5 * 64;

    private static final byte[] ZEROS = new byte[1 << 14];

    /** How many segments all users may have in memory. Java bounds direct buffers by the heap's size. */
    private static final int ALLOWANCE =
            (int) (Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 3 * 2) / IN_MEMORY);
    /** One large user leaves some for the others. */
    private static final int MOST_IN_MEMORY = ALLOWANCE * 2 / 3;

    /** And all of them leave so many for the small and short-lived ones, which need only one. */
    private static final int RESERVE = ALLOWANCE / 8;

    private static final AtomicInteger UNUSED = new AtomicInteger(ALLOWANCE);
    private static final Deque<ByteBuffer> SPARE = new ConcurrentLinkedDeque<>();

    private final Path folder;
    private final List<ByteBuffer> inMemory = new ArrayList<>();
    private ByteBuffer segment = ByteBuffer.allocate(0);
    private @Nullable Mappings file;
    private long mapped;
    private boolean isClosed;

    Segments(Path folder) {
        this.folder = folder;
    }

    static void clear(ByteBuffer bytes) {
        for (int at = 0; at < bytes.capacity(); at += ZEROS.length) {
            bytes.put(at, ZEROS, 0, Math.min(ZEROS.length, bytes.capacity() - at));
        }
    }

    /** At most a {@link Page}'s bytes, with any content. */
    synchronized ByteBuffer take(int bytes) {
        if (isClosed) {
            throw new IllegalStateException("the scratch is closed");
        }
        int aligned = (bytes + 7 & ~7) + STAGGER;
        if (segment.remaining() < aligned) {
            segment = next();
        }
        int start = segment.position();
        segment.position(start + aligned);
        return segment.slice(start, bytes);
    }

    private ByteBuffer next() {
        int least = inMemory.isEmpty() ? 0 : RESERVE;
        if (inMemory.size() >= MOST_IN_MEMORY || UNUSED.getAndUpdate(left -> left > least ? left - 1 : left) <= least) {
            return Uncheck.get(this::map);
        }
        ByteBuffer own = Objects.requireNonNullElseGet(SPARE.pollLast(), () -> ByteBuffer.allocateDirect(IN_MEMORY));
        inMemory.add(own);
        return own.clear();
    }

    private ByteBuffer map() throws IOException {
        // A user who may only read the folder has the system's temporary one.
        Path writable = Files.isWritable(folder) ? folder : Path.of(System.getProperty("java.io.tmpdir", "."));
        // A write to a mapped page that the disk has no room for would kill the thread.
        Disk.require(writable, 4L * IN_FILE);
        Mappings open = file;
        if (open == null) {
            open = new Mappings(FileChannel.open(
                    Files.createTempFile(writable, "scratch", ".tmp"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE));
            file = open;
        }
        mapped += IN_FILE;
        return open.map(FileChannel.MapMode.READ_WRITE, mapped - IN_FILE, IN_FILE);
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        SPARE.addAll(inMemory);
        UNUSED.addAndGet(inMemory.size());
        inMemory.clear();
        Optional.ofNullable(file).ifPresent(Mappings::close);
    }
}
