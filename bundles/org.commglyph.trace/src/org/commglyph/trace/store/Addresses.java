package org.commglyph.trace.store;

import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import sun.misc.Unsafe;

/**
 * Reads and writes mapped memory by address. A buffer's accessors are many calls deep, which the JIT is slow to
 * flatten, and that costs a quarter of a first open. Later versions of Java warn of this way, so columns use buffers
 * there.
 */
final class Addresses {
    static final boolean USABLE = isUsable();

    private Addresses() {}

    private static boolean isUsable() {
        try {
            return Runtime.version().feature() < Buffers.FIRST_WARNING_JAVA
                    && ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN
                    && !Boolean.getBoolean("commglyph.buffers")
                    && Raw.ADDRESS > 0;
        } catch (LinkageError e) {
            return false;
        }
    }

    /** Is loaded only where it is used. Callers check their bounds. */
    static final class Raw {
        static final Unsafe UNSAFE;
        private static final long ADDRESS;

        static {
            try {
                Field instance = Unsafe.class.getDeclaredField("theUnsafe");
                instance.setAccessible(true);
                UNSAFE = (Unsafe) Objects.requireNonNull(instance.get(null));
                ADDRESS = UNSAFE.objectFieldOffset(Buffer.class.getDeclaredField("address"));
            } catch (ReflectiveOperationException e) {
                throw new ExceptionInInitializerError(e);
            }
        }

        private Raw() {}
    }

    /** 0 if addresses are not usable. */
    static long of(ByteBuffer direct) {
        return USABLE ? Raw.UNSAFE.getLong(direct, Raw.ADDRESS) : 0;
    }
}
