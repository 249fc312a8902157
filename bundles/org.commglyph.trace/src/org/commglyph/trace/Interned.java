package org.commglyph.trace;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** Numbers values densely, in the order in which they are first seen. */
public final class Interned<T> {
    private final Object2IntOpenHashMap<T> ids = new Object2IntOpenHashMap<>();
    private final List<T> values = new ArrayList<>();

    public Interned() {
        ids.defaultReturnValue(-1);
    }

    /** Gives {@code first} the number 0. */
    public Interned(T first) {
        this();
        idOf(first);
    }

    public int idOf(T value) {
        int id = ids.getInt(value);
        if (id < 0) {
            id = values.size();
            ids.put(value, id);
            values.add(value);
        }
        return id;
    }

    /** Negative if it has none. */
    public int find(T value) {
        return ids.getInt(value);
    }

    public List<T> values() {
        return values;
    }
}
