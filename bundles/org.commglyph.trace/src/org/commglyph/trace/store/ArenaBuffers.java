package org.commglyph.trace.store;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Objects;
import org.eclipse.jdt.annotation.Nullable;

/** Takes buffers from a {@code java.lang.foreign.Arena}. It calls by reflection, since we compile for Java 17. */
final class ArenaBuffers implements Buffers {
    private static final Method OPEN;
    private static final Method CLOSE;

    private static final Method MAP;
    private static final Method AS_BUFFER;

    static {
        try {
            Class<?> type = Class.forName("java.lang.foreign.Arena");
            OPEN = type.getMethod("ofShared");
            CLOSE = type.getMethod("close");

            MAP = FileChannel.class.getMethod("map", FileChannel.MapMode.class, long.class, long.class, type);
            AS_BUFFER = MAP.getReturnType().getMethod("asByteBuffer");
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** There is none until it is needed, since closing one stops every thread. */
    private @Nullable Object arena;

    private Object arena() {
        Object open = arena;
        if (open == null) {
            open = Objects.requireNonNull(call(OPEN, null));
            arena = open;
        }
        return open;
    }

    @Override
    public ByteBuffer map(FileChannel channel, FileChannel.MapMode mode, long offset, long bytes) throws IOException {
        try {
            return bufferOf(call(MAP, channel, mode, offset, bytes, arena()));
        } catch (IllegalStateException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            }
            throw e;
        }
    }

    private static ByteBuffer bufferOf(@Nullable Object segment) {
        return (ByteBuffer) Objects.requireNonNull(call(AS_BUFFER, segment));
    }

    @Override
    public void close() {
        if (arena != null) {
            call(CLOSE, arena);
            arena = null;
        }
    }

    /** An exception comes as the cause of an {@link IllegalStateException}; a lack of memory comes as it is. */
    private static @Nullable Object call(Method method, @Nullable Object target, Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
