package org.commglyph.trace.store;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a store holds, by name: columns, and values in the form of the {@link Codec}. Any thread may ask. */
public interface Sections {
    boolean has(String name);

    IntColumn ints(String name);

    LongColumn longs(String name);

    byte[] bytes(String name);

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
