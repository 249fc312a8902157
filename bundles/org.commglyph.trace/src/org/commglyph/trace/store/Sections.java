package org.commglyph.trace.store;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a store holds, by name: columns, and values in the form of the {@link Codec}. Any thread may ask. */
public interface Sections {
    boolean has(String name);

    IntColumn ints(String name);

    LongColumn longs(String name);

    default byte[] bytes(String name) {
        IntColumn column = ints(name);
        byte[] bytes = new byte[column.size()];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = (byte) column.get(at);
        }
        return bytes;
    }

    /** Those whose names begin with a prefix, without it. */
    default Sections within(String prefix) {
        return new Layers(prefix, List.of(this));
    }

    default Buckets buckets(String name) {
        return new Buckets(ints(name + ".starts"), ints(name + ".items"));
    }

    default <T> T get(String name, Class<T> kind) {
        return Codec.decode(bytes(name), kind);
    }

    default <T> Optional<T> find(String name, Class<T> kind) {
        return has(name) ? Optional.of(get(name, kind)) : Optional.empty();
    }

    /** Empty if there is no such section. */
    default <T> List<T> list(String name, Class<T> kind) {
        return has(name)
                ? Stream.of((Object[]) get(name, kind.arrayType()))
                        .map(kind::cast)
                        .toList()
                : List.of();
    }
}
