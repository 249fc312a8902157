package org.commglyph.trace.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;

/** Owns the memory mappings of one file. After {@link #close} no buffer of it may be touched. */
final class Mappings implements AutoCloseable {
    private final FileChannel channel;
    private final List<MappedByteBuffer> buffers = new ArrayList<>();

    Mappings(FileChannel channel) {
        this.channel = channel;
    }

    ByteBuffer map(FileChannel.MapMode mode, long offset, long bytes) throws IOException {
        MappedByteBuffer buffer = channel.map(mode, offset, bytes);
        buffers.add(buffer);
        return buffer;
    }

    @Override
    public void close() {
        buffers.forEach(Mappings::release);
        buffers.clear();
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Java 17 has no public way to unmap, and Windows cannot delete a file that is mapped. */
    static void release(ByteBuffer buffer) {
        try {
            Class<?> unsafe = ClassLoader.getPlatformClassLoader().loadClass("sun.misc.Unsafe");
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Method clean = unsafe.getMethod("invokeCleaner", ByteBuffer.class);
            clean.invoke(instance.get(null), buffer);
        } catch (ReflectiveOperationException | UnsupportedOperationException e) {
            // The garbage collector then unmaps it, later.
        }
    }
}
