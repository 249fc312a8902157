package org.commglyph.trace.store;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Some columns and values by their names, on their way into or out of a store. They are not copied. */
public final class Table {
    private final Map<String, IntColumn> ints = new TreeMap<>();
    private final Map<String, LongColumn> longs = new TreeMap<>();
    private final Map<String, Object> values = new TreeMap<>();
    private Optional<Sections> store = Optional.empty();
    private String prefix = "";

    /** The columns that {@link #writeTo} wrote with this prefix. It is valid while the store is open. */
    public static Table read(Sections store, String prefix) {
        Table table = new Table();
        table.store = Optional.of(store);
        table.prefix = prefix;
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

    public IntColumn keep(String name, IntColumn column) {
        return with(name, column).ints(name);
    }

    public LongColumn keep(String name, LongColumn column) {
        return with(name, column).longs(name);
    }

    public Buckets keep(String name, Buckets buckets) {
        with(name + ".starts", buckets.starts()).with(name + ".items", buckets.items());
        return buckets;
    }

    /** A value for the {@link Codec}. */
    public void put(String name, Object value) {
        values.put(name, value);
    }

    public IntColumn ints(String name) {
        return store.isPresent() ? store.get().ints(prefix + name) : Objects.requireNonNull(ints.get(name), name);
    }

    public LongColumn longs(String name) {
        return store.isPresent() ? store.get().longs(prefix + name) : Objects.requireNonNull(longs.get(name), name);
    }

    public void writeTo(StoreWriter writer, String start) {
        ints.forEach((name, column) -> writer.ints(start + name, column));
        longs.forEach((name, column) -> writer.longs(start + name, column));
        values.forEach((name, value) -> writer.put(start + name, value));
    }
}
