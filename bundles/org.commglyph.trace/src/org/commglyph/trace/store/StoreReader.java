package org.commglyph.trace.store;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.commons.io.function.Uncheck;

/** Maps the sections that a {@link StoreWriter} wrote. Its columns are valid until it is closed. */
public final class StoreReader implements Sections, AutoCloseable {
    /** A multiple of every page size, so that no page spans two mappings. */
    private static final int LARGEST_MAPPING = 1 << 30;

    /** A larger store is checked against its checksum only if its file has been written to or copied. */
    private static final int ALWAYS_CHECKED = 32 << 20;

    private record Section(long offset, long bytes) {}

    private final Path file;
    private final FileChannel channel;
    private final Mappings mappings;
    private final Map<String, Section> sections = new HashMap<>();

    private final Map<String, Column> columns = new HashMap<>();
    private long checksum;

    public StoreReader(Path file) throws IOException {
        this.file = file;
        channel = FileChannel.open(file);
        mappings = new Mappings(channel);
        try {
            readDirectory();
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private void readDirectory() throws IOException {
        long end = channel.size() - 3 * Long.BYTES;
        DataInput trailer = read(new Section(Math.max(0, end), 3 * Long.BYTES));
        long directorySum = trailer.readLong();
        long start = trailer.readLong();
        if (trailer.readLong() != StoreWriter.MAGIC
                || start < 0
                || start > end
                || end - start > 1 << 20
                || StoreWriter.checksum(ByteBuffer.wrap(bytes(new Section(start, end - start))), start)
                        != directorySum) {
            throw new IOException(file + ": not a store");
        }
        DataInput in = read(new Section(start, end - start));
        for (String name = in.readUTF(); !name.isEmpty(); name = in.readUTF()) {
            sections.put(name, new Section(in.readLong(), in.readLong()));
        }
        checksum = in.readLong();
        boolean isUntouched = Files.getLastModifiedTime(file).toMillis() == 1000 * in.readLong();
        if ((end < ALWAYS_CHECKED || !isUntouched) && sum() != checksum) {
            throw new IOException(file + ": the store is damaged");
        }
    }

    private long sum() throws IOException {
        long sum = 0;
        for (Section section : sections.values()) {
            for (long done = 0; done < section.bytes; done += StoreWriter.BLOCK) {
                Section block = new Section(section.offset + done, Math.min(StoreWriter.BLOCK, section.bytes - done));
                sum += StoreWriter.checksum(ByteBuffer.wrap(bytes(block)), block.offset);
            }
        }
        return sum;
    }

    /** Differs between stores that differ. */
    public long checksum() {
        return checksum;
    }

    public Path file() {
        return file;
    }

    public Path folder() {
        return Objects.requireNonNull(file.toAbsolutePath().getParent());
    }

    @Override
    public IntColumn ints(String name) {
        return (IntColumn) column(name, IntColumn::new, Integer.BYTES);
    }

    @Override
    public LongColumn longs(String name) {
        return (LongColumn) column(name, LongColumn::new, Long.BYTES);
    }

    private synchronized Column column(String name, Function<IntFunction<ByteBuffer>, Column> maker, int width) {
        return columns.computeIfAbsent(
                name,
                any -> Uncheck.get(() -> {
                    Column column = maker.apply(pages(section(name)));
                    column.allocate((int) (section(name).bytes / width));
                    return column;
                }));
    }

    @Override
    public boolean has(String name) {
        return sections.containsKey(name);
    }

    @Override
    public synchronized byte[] bytes(String name) {
        return Uncheck.get(() -> bytes(section(name)));
    }

    private Section section(String name) throws IOException {
        Section section = sections.get(name);
        if (section == null) {
            throw new IOException(file + ": no section " + name);
        }
        return section;
    }

    private DataInputStream read(Section section) throws IOException {
        return new DataInputStream(new ByteArrayInputStream(bytes(section)));
    }

    private byte[] bytes(Section section) throws IOException {
        byte[] bytes = new byte[(int) section.bytes];
        new DataInputStream(Channels.newInputStream(channel.position(section.offset))).readFully(bytes);
        return bytes;
    }

    private IntFunction<ByteBuffer> pages(Section section) throws IOException {
        Deque<ByteBuffer> mapped = new ArrayDeque<>();
        for (long done = 0; done < section.bytes; done += LARGEST_MAPPING) {
            long bytes = Math.min(LARGEST_MAPPING, section.bytes - done);
            mapped.add(mappings.map(FileChannel.MapMode.READ_ONLY, section.offset + done, bytes));
        }
        return bytes -> {
            if (!mapped.getFirst().hasRemaining()) {
                mapped.removeFirst();
            }
            ByteBuffer rest = mapped.getFirst();
            rest.position(rest.position() + bytes);
            return rest.slice(rest.position() - bytes, bytes);
        };
    }

    @Override
    public synchronized void close() {
        columns.values().forEach(Column::invalidate);
        mappings.close();
    }
}
