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
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/** Maps the sections that a {@link StoreWriter} wrote. Its columns are valid until it is closed. */
public final class StoreReader implements AutoCloseable {
    /** A multiple of every page size, so that no page spans two mappings. */
    private static final int LARGEST_MAPPING = 1 << 30;

    /** A larger store is checked against its checksum only if its file has been written to or copied. */
    private static final int ALWAYS_CHECKED = 32 << 20;

    private record Section(long offset, long bytes) {}

    private final Path file;
    private final FileChannel channel;
    private final Mappings mappings;
    private final Map<String, Section> sections = new HashMap<>();

    private final List<Column> columns = new ArrayList<>();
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

    public IntColumn ints(String name) throws IOException {
        Section section = section(name);
        IntColumn column = new IntColumn(pages(section));
        column.allocate((int) (section.bytes / Integer.BYTES));
        columns.add(column);
        return column;
    }

    public LongColumn longs(String name) throws IOException {
        Section section = section(name);
        LongColumn column = new LongColumn(pages(section));
        column.allocate((int) (section.bytes / Long.BYTES));
        columns.add(column);
        return column;
    }

    public List<String> texts(String name) throws IOException {
        DataInput in = data(name);
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }

    public boolean has(String name) {
        return sections.containsKey(name);
    }

    public byte[] bytes(String name) throws IOException {
        return bytes(section(name));
    }

    public DataInputStream data(String name) throws IOException {
        return read(section(name));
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
    public void close() {
        columns.forEach(Column::invalidate);
        mappings.close();
    }
}
