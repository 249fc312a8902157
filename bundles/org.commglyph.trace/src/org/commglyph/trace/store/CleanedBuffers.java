package org.commglyph.trace.store;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;

/** Frees buffers through {@code Unsafe}, since Java 17 has no public way. */
final class CleanedBuffers implements Buffers {
    private final List<ByteBuffer> buffers = new ArrayList<>();

    @Override
    public ByteBuffer map(FileChannel channel, FileChannel.MapMode mode, long offset, long bytes) throws IOException {
        ByteBuffer buffer = channel.map(mode, offset, bytes);
        buffers.add(buffer);
        return buffer;
    }

    @Override
    public void close() {
        buffers.forEach(CleanedBuffers::release);
        buffers.clear();
    }

    private static void release(ByteBuffer buffer) {
        try {
            Class<?> unsafe = ClassLoader.getPlatformClassLoader().loadClass("sun.misc.Unsafe");
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Method clean = unsafe.getMethod("invokeCleaner", ByteBuffer.class);
            clean.invoke(instance.get(null), buffer);
        } catch (ReflectiveOperationException | UnsupportedOperationException e) {
            // The garbage collector then frees it, later.
        }
    }
}
