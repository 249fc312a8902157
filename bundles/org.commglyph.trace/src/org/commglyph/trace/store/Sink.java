package org.commglyph.trace.store;

import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** Takes a store's sections, from any thread. Each is written before the call returns. */
public interface Sink {
    void column(String name, int size, Values values);

    default void column(String name, Column column) {
        column(name, column.size(), column);
    }

    default void ints(String name, int size, IntUnaryOperator values) {
        column(name, size, Values.of(values::applyAsInt));
    }

    default void longs(String name, int size, IntToLongFunction values) {
        column(name, size, Values.of(values));
    }

    default void bytes(String name, byte[] bytes) {
        ints(name, bytes.length, at -> bytes[at]);
    }

    /** A value for the {@link Codec}. */
    default void put(String name, Object value) {
        bytes(name, Codec.encode(value));
    }

    /** One that puts a prefix before each name. */
    default Sink within(String prefix) {
        return (name, size, values) -> column(prefix + name, size, values);
    }
}
