package org.commglyph.trace.store;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Some columns by their names. They are the columns themselves, not copies. */
public final class Table {
    private final Map<String, IntColumn> ints = new TreeMap<>();
    private final Map<String, LongColumn> longs = new TreeMap<>();

    /** It is valid while the store is open. */
    public static Table read(StoreReader store, String name) throws IOException {
        Table table = new Table();
        for (String column : store.texts(name + ".ints")) {
            table.with(column, store.ints(name + "." + column));
        }
        for (String column : store.texts(name + ".longs")) {
            table.with(column, store.longs(name + "." + column));
        }
        return table;
    }

    public Table with(String name, IntColumn column) {
        ints.put(name, column);
        return this;
    }

    public Table with(String name, LongColumn column) {
        longs.put(name, column);
        return this;
    }

    public IntColumn ints(String name) {
        return Objects.requireNonNull(ints.get(name), name);
    }

    public LongColumn longs(String name) {
        return Objects.requireNonNull(longs.get(name), name);
    }

    public void writeTo(StoreWriter store, String name) throws IOException {
        store.texts(name + ".ints", List.copyOf(ints.keySet()));
        store.texts(name + ".longs", List.copyOf(longs.keySet()));
        for (String column : ints.keySet()) {
            store.ints(name + "." + column, ints(column));
        }
        for (String column : longs.keySet()) {
            store.longs(name + "." + column, longs(column));
        }
    }
}
