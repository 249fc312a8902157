package org.commglyph.trace.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Owns mapped buffers. After {@link #close} none of them may be touched. Not thread-safe. */
sealed interface Buffers extends AutoCloseable permits ArenaBuffers, CleanedBuffers {
    /** Java warns of {@code Unsafe} from this version on. */
    int FIRST_WARNING_JAVA = 24;

    static Buffers create() {
        return Runtime.version().feature() < FIRST_WARNING_JAVA ? new CleanedBuffers() : new ArenaBuffers();
    }

    ByteBuffer map(FileChannel channel, FileChannel.MapMode mode, long offset, long bytes) throws IOException;

    /** Frees them now, and not when the garbage collector gets to it: Windows cannot delete a file that is mapped. */
    @Override
    void close();
}
