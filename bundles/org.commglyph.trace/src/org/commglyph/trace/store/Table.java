package org.commglyph.trace.store;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Sections in memory: some columns and values by their names. They are not copied. One thread fills it. */
public final class Table implements Sections {
    private final Map<String, Column> columns = new TreeMap<>();
    private final Map<String, Object> values = new TreeMap<>();

    public Table with(String name, Column column) {
        columns.put(name, column);
        return this;
    }

    public <T extends Column> T keep(String name, T column) {
        with(name, column);
        return column;
    }

    public Buckets keep(String name, Buckets buckets) {
        with(name + ".starts", buckets.starts()).with(name + ".items", buckets.items());
        return buckets;
    }

    /** A value for the {@link Codec}. */
    public void put(String name, Object value) {
        values.put(name, value);
    }

    @Override
    public boolean has(String name) {
        return columns.containsKey(name) || values.containsKey(name);
    }

    @Override
    public IntColumn ints(String name) {
        return (IntColumn) Objects.requireNonNull(columns.get(name), name);
    }

    @Override
    public LongColumn longs(String name) {
        return (LongColumn) Objects.requireNonNull(columns.get(name), name);
    }

    @Override
    public <T> T get(String name, Class<T> kind) {
        return kind.cast(Objects.requireNonNull(values.get(name), name));
    }

    @Override
    public <T> List<T> list(String name, Class<T> kind) {
        return ((List<?>) values.getOrDefault(name, List.of()))
                .stream().map(kind::cast).toList();
    }

    /** The same with its columns packed into a scratch, so that it outlives theirs. */
    public Table packedInto(Scratch scratch) {
        Table packed = new Table();
        columns.forEach((name, column) -> packed.with(name, scratch.packed(column)));
        packed.values.putAll(values);
        return packed;
    }

    public void writeTo(Sink store) {
        columns.forEach(store::column);
        values.forEach(store::put);
    }

    /** The same but for one value. */
    public Table without(String name) {
        Table rest = new Table();
        rest.columns.putAll(columns);
        rest.values.putAll(values);
        rest.values.remove(name);
        return rest;
    }
}
