package org.commglyph.trace.store;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * Writes a store: named sections, then their directory, then the directory's checksum and offset and {@link #MAGIC}.
 * The file has a temporary name until {@link #commit}, so a store that exists is whole.
 */
public final class StoreWriter implements AutoCloseable {
    static final long MAGIC = 0x436F6D6D676C7971L;

    /** Sections are written and summed in blocks of so many bytes, each by any thread. */
    static final int BLOCK = 1 << 18;

    /** Fills a buffer with a section's bytes from an offset on. */
    private interface Source {
        void fill(ByteBuffer block, long offset);
    }

    private record Block(long position, Source source, long offset, int bytes) {}

    private final Path file;
    private final Path folder;
    private final Temporary temporary;
    /** Each section's offset and bytes. */
    private final Map<String, long[]> places = new LinkedHashMap<>();

    private final List<Block> blocks = new ArrayList<>();
    private long end;

    /** Whoever may not read {@code source}, from which it is made, may not read the store. */
    public StoreWriter(Path file, Path source) throws IOException {
        this.file = file;
        folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        temporary = Temporary.asPrivateAs(source, folder.resolve(Temporary.name("store")));
    }

    /** Adds a column. Its values are asked for in {@link #commit}, on any thread. */
    public void ints(String name, int size, IntUnaryOperator values) {
        add(name, (long) size * Integer.BYTES, (block, offset) -> {
            int[] part = new int[block.remaining() / Integer.BYTES];
            int first = (int) (offset / Integer.BYTES);
            for (int at = 0; at < part.length; at++) {
                part[at] = values.applyAsInt(first + at);
            }
            block.asIntBuffer().put(part);
        });
    }

    public void ints(String name, IntColumn column) {
        add(
                name,
                (long) column.size() * Integer.BYTES,
                (block, offset) -> column.copy((int) (offset / Integer.BYTES), block));
    }

    public void longs(String name, int size, IntToLongFunction values) {
        add(name, (long) size * Long.BYTES, (block, offset) -> {
            long[] part = new long[block.remaining() / Long.BYTES];
            int first = (int) (offset / Long.BYTES);
            for (int at = 0; at < part.length; at++) {
                part[at] = values.applyAsLong(first + at);
            }
            block.asLongBuffer().put(part);
        });
    }

    public void longs(String name, LongColumn column) {
        add(
                name,
                (long) column.size() * Long.BYTES,
                (block, offset) -> column.copy((int) (offset / Long.BYTES), block));
    }

    /** A value for the {@link Codec}. */
    public void put(String name, Object value) {
        bytes(name, Codec.encode(value));
    }

    /** They must not change until {@link #commit}. */
    public void bytes(String name, byte[] bytes) {
        add(name, bytes.length, (block, offset) -> block.put(0, bytes, (int) offset, block.remaining()));
    }

    private void add(String name, long bytes, Source source) {
        places.put(name, new long[] {end, bytes});
        for (long offset = 0; offset < bytes; offset += BLOCK) {
            blocks.add(new Block(end + offset, source, offset, (int) Math.min(BLOCK, bytes - offset)));
        }
        end += bytes + 7 & ~7;
    }

    /** A block's share of the store's checksum, which is their sum. */
    static long checksum(ByteBuffer block, long position) {
        CRC32C crc = new CRC32C();
        crc.update(block);
        return crc.getValue() * (2 * position + 1);
    }

    public void commit(Progress progress) throws IOException {
        Disk.require(folder, end);
        long[] sums = new long[blocks.size()];
        Workers.forEach(blocks.size(), "Writing the store", progress, index -> {
            Block block = blocks.get(index);
            ByteBuffer bytes = ByteBuffer.allocate(block.bytes).order(ByteOrder.LITTLE_ENDIAN);
            block.source.fill(bytes, block.offset);
            sums[index] = checksum(bytes, block.position);
            write(bytes.rewind(), block.position);
        });
        // Whole seconds, which every file system keeps. The time is in the past, so that any later write changes it.
        long modified = Instant.now().getEpochSecond() - 2;
        ByteArrayOutputStream directoryBytes = new ByteArrayOutputStream();
        DataOutputStream directory = new DataOutputStream(directoryBytes);
        for (Map.Entry<String, long[]> place : places.entrySet()) {
            directory.writeUTF(place.getKey());
            directory.writeLong(place.getValue()[0]);
            directory.writeLong(place.getValue()[1]);
        }
        directory.writeUTF("");
        directory.writeLong(LongStream.of(sums).sum());
        directory.writeLong(modified);
        directory.writeLong(checksum(ByteBuffer.wrap(directoryBytes.toByteArray()), end));
        directory.writeLong(end);
        directory.writeLong(MAGIC);
        write(ByteBuffer.wrap(directoryBytes.toByteArray()), end);
        // Not through Files, which opens the file and so gives up its lock.
        temporary.path().toFile().setLastModified(1000 * modified);
        temporary.become(file);
    }

    private void write(ByteBuffer bytes, long position) {
        try {
            while (bytes.hasRemaining()) {
                temporary.channel().write(bytes, position + bytes.position());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(Disk.explain(folder, end, e));
        }
    }

    @Override
    public void close() throws IOException {
        temporary.close();
    }
}
