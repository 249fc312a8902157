package org.commglyph.trace.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Owns the memory mappings of one file. After {@link #close} no buffer of it may be touched. */
final class Mappings implements AutoCloseable {
    private final FileChannel channel;
    private final Buffers buffers = Buffers.create();

    Mappings(FileChannel channel) {
        this.channel = channel;
    }

    ByteBuffer map(FileChannel.MapMode mode, long offset, long bytes) throws IOException {
        return buffers.map(channel, mode, offset, bytes);
    }

    @Override
    public void close() {
        buffers.close();
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
