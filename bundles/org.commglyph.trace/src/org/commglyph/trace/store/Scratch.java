package org.commglyph.trace.store;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** Writable columns outside the heap, which go when this is closed. Different columns may grow on different threads. */
public final class Scratch implements AutoCloseable {
    private final Path folder;
    private final Segments segments;
    private final Queue<Column> columns = new ConcurrentLinkedQueue<>();
    private ByteBuffer segment = ByteBuffer.allocate(0);
    private boolean isClosed;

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
        return own(new IntColumn(this::take));
    }

    /** A column of {@code size} zeros. */
    public IntColumn ints(int size) {
        IntColumn column = ints();
        column.allocate(size);
        return column;
    }

    public IntColumn ints(int size, IntUnaryOperator values) {
        IntColumn column = ints(size);
        for (int index = 0; index < size; index++) {
            column.set(index, values.applyAsInt(index));
        }
        return column;
    }

    /** An empty column that grows. */
    public LongColumn longs() {
        return own(new LongColumn(this::take));
    }

    /** A column of {@code size} zeros. */
    public LongColumn longs(int size) {
        LongColumn column = longs();
        column.allocate(size);
        return column;
    }

    public LongColumn longs(int size, IntToLongFunction values) {
        LongColumn column = longs(size);
        for (int index = 0; index < size; index++) {
            column.set(index, values.applyAsLong(index));
        }
        return column;
    }

    private <T extends Column> T own(T column) {
        columns.add(column);
        return column;
    }

    private synchronized ByteBuffer take(int bytes) {
        if (isClosed) {
            throw new IllegalStateException("the scratch is closed");
        }
        int aligned = (bytes + 7) & ~7;
        if (segment.remaining() < aligned) {
            segment = segments.next();
        }
        int start = segment.position();
        segment.position(start + aligned);
        return segment.slice(start, bytes);
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        columns.forEach(Column::invalidate);
        columns.clear();
        segments.close();
    }
}
