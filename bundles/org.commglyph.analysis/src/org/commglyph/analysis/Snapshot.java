package org.commglyph.analysis;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.StoreReader;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.work.Progress;
import org.eclipse.jdt.annotation.Nullable;

/**
 * Keeps an analysis in a store beside its trace's. Its columns become sections, and its few other objects are
 * serialised. A change to one of those needs a new {@link Trace#STORE_VERSION}, since Java does not notice it in a
 * record.
 */
final class Snapshot {
    private static final ObjectInputFilter KNOWN_CLASSES = ObjectInputFilter.Config.createFilter(
            "org.commglyph.**;it.unimi.dsi.fastutil.ints.*;java.util.*;java.lang.*;!*");

    /** What stands in the stream for something that is not in it. */
    private record Reference(String name) implements Serializable {}

    private record Maybe(List<Object> value) implements Serializable {}

    private Snapshot() {}

    static Path fileOf(Trace trace) {
        return Path.of(trace.file() + ".run");
    }

    private static Map<String, Object> partsOf(Trace trace) {
        return Map.of(
                "trace",
                trace,
                "actions",
                trace.actions(),
                "messages",
                trace.messages(),
                "definitions",
                trace.definitions());
    }

    static void write(Serializable results, Trace trace, Progress progress) throws IOException {
        Map<Object, Reference> references = new IdentityHashMap<>();
        partsOf(trace).forEach((name, part) -> references.put(part, new Reference(name)));
        try (StoreWriter store = new StoreWriter(fileOf(trace), trace.file())) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
                {
                    enableReplaceObject(true);
                }

                @Override
                protected @Nullable Object replaceObject(@Nullable Object object) throws IOException {
                    if (object instanceof IntColumn column) {
                        store.ints("ints" + references.size(), column);
                        references.put(column, new Reference("ints" + references.size()));
                    } else if (object instanceof LongColumn column) {
                        store.longs("longs" + references.size(), column);
                        references.put(column, new Reference("longs" + references.size()));
                    } else if (object instanceof Optional<?> optional) {
                        return new Maybe(
                                optional.stream().map(Object.class::cast).toList());
                    }
                    return references.containsKey(object) ? references.get(object) : object;
                }
            }) {
                out.writeLong(trace.checksum());
                out.writeObject(results);
            }
            store.bytes("objects", bytes.toByteArray());
            store.commit(progress);
        }
    }

    /** The result is valid until {@code store} is closed. */
    static Object read(StoreReader store, Trace trace) throws IOException {
        Map<String, Object> parts = partsOf(trace);
        try (ObjectInputStream in = new ObjectInputStream(store.data("objects")) {
            {
                enableResolveObject(true);
                setObjectInputFilter(KNOWN_CLASSES);
            }

            @Override
            protected @Nullable Object resolveObject(@Nullable Object object) throws IOException {
                if (object instanceof Reference reference) {
                    String name = reference.name;
                    return name.startsWith("ints")
                            ? store.ints(name)
                            : name.startsWith("longs") ? store.longs(name) : parts.get(name);
                }
                return object instanceof Maybe maybe ? maybe.value.stream().findFirst() : object;
            }
        }) {
            if (in.readLong() != trace.checksum()) {
                throw new IOException(store.file() + ": the analysis is of another store");
            }
            return in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(store.file() + ": the analysis is of another version", e);
        }
    }
}
