package org.commglyph.trace.store;

import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * Writes a store: named sections, then their directory, then the directory's offset and {@link #MAGIC}. The file has
 * a temporary name until {@link #commit}, so a store that exists is whole.
 */
public final class StoreWriter implements AutoCloseable {
    static final long MAGIC = 0x436F6D6D676C7970L;

    /** Writes a section that is not a column. */
    public interface Content {
        void writeTo(DataOutput out) throws IOException;
    }

    private final Path file;
    private final Path temporary;
    private final FileChannel channel;
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 18).order(ByteOrder.LITTLE_ENDIAN);
    private final ByteArrayOutputStream directoryBytes = new ByteArrayOutputStream();
    private final DataOutputStream directory = new DataOutputStream(directoryBytes);

    public StoreWriter(Path file) throws IOException {
        this.file = file;
        temporary = Files.createTempFile(file.toAbsolutePath().getParent(), "store", ".tmp");
        channel = FileChannel.open(temporary, StandardOpenOption.WRITE);
    }

    /** Writes a column, asking for each value once and in order. */
    public void ints(String name, int size, IntUnaryOperator values) throws IOException {
        begin(name, (long) size * Integer.BYTES);
        for (int index = 0; index < size; index++) {
            room().putInt(values.applyAsInt(index));
        }
        if (size % 2 == 1) {
            room().putInt(0);
        }
    }

    public void ints(String name, IntColumn column) throws IOException {
        ints(name, column.size(), column::get);
    }

    /** Writes a column, asking for each value once and in order. */
    public void longs(String name, int size, IntToLongFunction values) throws IOException {
        begin(name, (long) size * Long.BYTES);
        for (int index = 0; index < size; index++) {
            room().putLong(values.applyAsLong(index));
        }
    }

    public void data(String name, Content content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        content.writeTo(new DataOutputStream(bytes));
        begin(name, bytes.size());
        bytes.write(new byte[-bytes.size() & 7]);
        write(ByteBuffer.wrap(bytes.toByteArray()));
    }

    public void commit() throws IOException {
        flush();
        directory.writeUTF("");
        directory.writeLong(channel.position());
        directory.writeLong(MAGIC);
        write(ByteBuffer.wrap(directoryBytes.toByteArray()));
        channel.close();
        Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private void begin(String name, long bytes) throws IOException {
        flush();
        directory.writeUTF(name);
        directory.writeLong(channel.position());
        directory.writeLong(bytes);
    }

    private ByteBuffer room() throws IOException {
        if (!buffer.hasRemaining()) {
            flush();
        }
        return buffer;
    }

    private void flush() throws IOException {
        write(buffer.flip());
        buffer.clear();
    }

    private void write(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
        Files.deleteIfExists(temporary);
    }
}
