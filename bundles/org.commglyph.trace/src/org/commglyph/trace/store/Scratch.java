package org.commglyph.trace.store;

import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.work.Workers;

/** Columns outside the heap, which go when this is closed. Different columns may grow on different threads. */
public final class Scratch implements AutoCloseable {
    private final Path folder;
    private final Segments segments;
    private final Queue<Column> columns = new ConcurrentLinkedQueue<>();

    /** Large columns lie in a temporary file in {@code folder}. */
    public Scratch(Path folder) {
        this.folder = folder;
        segments = new Segments(folder);
    }

    /** Another scratch in the same folder, for columns that are needed for a shorter time. */
    public Scratch temporary() {
        return new Scratch(folder);
    }

    /** An empty column that grows. */
    public IntColumn ints() {
        return own(new IntColumn.Writable(values -> segments.take(values * Integer.BYTES)));
    }

    /** A column of {@code size} zeros. */
    public IntColumn ints(int size) {
        IntColumn column = ints();
        column.allocate(size);
        return column;
    }

    public IntColumn ints(int size, IntUnaryOperator values) {
        IntColumn column = ints();
        column.reserve(size);
        for (int index = 0; index < size; index++) {
            column.set(index, values.applyAsInt(index));
        }
        return column;
    }

    /** An empty column that grows. */
    public LongColumn longs() {
        return own(new LongColumn.Writable(values -> segments.take(values * Long.BYTES)));
    }

    /** A column of {@code size} zeros. */
    public LongColumn longs(int size) {
        LongColumn column = longs();
        column.allocate(size);
        return column;
    }

    public LongColumn longs(int size, IntToLongFunction values) {
        LongColumn column = longs();
        column.reserve(size);
        for (int index = 0; index < size; index++) {
            column.set(index, values.applyAsLong(index));
        }
        return column;
    }

    /** A packed column, which asks for its values only as its pages are touched. */
    public IntColumn lazyInts(int size, Values values) {
        return own(new IntColumn.Packed(size, page -> Page.pack(values, page, size, segments::take)));
    }

    public LongColumn lazyLongs(int size, Values values) {
        return own(new LongColumn.Packed(size, page -> Page.pack(values, page, size, segments::take)));
    }

    /** A packed copy, which does not need the original any more. */
    Column packed(Column original) {
        Column copy = original instanceof IntColumn
                ? lazyInts(original.size(), original)
                : lazyLongs(original.size(), original);
        Workers.forEach(Page.countFor(copy.size()), page -> copy.page(page << Page.BITS));
        return copy;
    }

    private <T extends Column> T own(T column) {
        columns.add(column);
        return column;
    }

    @Override
    public void close() {
        columns.forEach(Column::invalidate);
        columns.clear();
        segments.close();
    }
}
