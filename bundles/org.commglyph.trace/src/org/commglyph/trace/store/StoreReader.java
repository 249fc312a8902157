package org.commglyph.trace.store;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * Maps a file that a {@link StoreWriter} wrote, and those that it links to. Its columns are valid until it is closed.
 */
public final class StoreReader implements Sections, AutoCloseable {
    static final String LINKS = "links";

    /** A mapping begins every so many bytes, and reaches over the next one's beginning by more than a page. */
    private static final int MAPPING = 1 << 30;

    private static final int OVERLAP = 1 << 20;
    private static final int TRAILER = 3 * Long.BYTES;
    private static final int LARGEST_DIRECTORY = 1 << 27;
    /** A larger file is checked against its checksum only if it has been written to or copied. */
    private static final int ALWAYS_CHECKED = 32 << 20;

    private final Path file;
    private final Buffers buffers = Buffers.create();
    private final List<ByteBuffer> mappings = new ArrayList<>();
    private final Map<String, Section> sections = new HashMap<>();
    private final Map<String, Column> columns = new ConcurrentHashMap<>();
    /** The store's other files, and which of them has each of their sections. */
    private final List<StoreReader> linked = new ArrayList<>();

    private final Map<String, StoreReader> holders = new HashMap<>();
    private long checksum;

    /** Another file of the same store, in the same folder. */
    @Stored("FileLink")
    record Link(String name, long checksum) {}

    public StoreReader(Path file) throws IOException {
        this(file, ALWAYS_CHECKED);
    }

    /** One of many files of a large store, which is checked as a large file is. */
    public static StoreReader ofShard(Path file) throws IOException {
        return new StoreReader(file, 0);
    }

    private StoreReader(Path file, long alwaysChecked) throws IOException {
        this.file = file;
        try (FileChannel channel = FileChannel.open(file)) {
            boolean isUntouched = readDirectory(channel);
            map(channel);
            if ((channel.size() < alwaysChecked || !isUntouched) && sum() != checksum) {
                throw new IOException(file + ": the store is damaged");
            }
            open(list(LINKS, Link.class));
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Of one that is being written. */
    StoreReader(Temporary unfinished, Map<String, Section> written, List<Link> links) throws IOException {
        file = unfinished.path();
        sections.putAll(written);
        try {
            map(unfinished.channel());
            open(links);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private void open(List<Link> links) throws IOException {
        for (Link link : links) {
            StoreReader other = ofShard(file.resolveSibling(link.name));
            including(other);
            if (other.checksum != link.checksum) {
                throw new IOException(other.file + ": it is of another store");
            }
        }
    }

    /** Takes another's sections where it has none of their names, and closes that with itself. */
    public StoreReader including(StoreReader other) {
        linked.add(other);
        other.sections.keySet().forEach(name -> holders.put(name, other));
        return this;
    }

    private void map(FileChannel channel) throws IOException {
        for (long size = channel.size(), from = 0; from < size; from += MAPPING) {
            mappings.add(buffers.map(
                    channel, FileChannel.MapMode.READ_ONLY, from, Math.min(MAPPING + OVERLAP, size - from)));
        }
    }

    /** Returns whether the file has the time of last change that it records. */
    private boolean readDirectory(FileChannel channel) throws IOException {
        long end = channel.size() - TRAILER;
        ByteBuffer trailer = read(channel, Math.max(0, end), TRAILER);
        long directorySum = trailer.getLong();
        long start = trailer.getLong();
        boolean isStore =
                trailer.getLong() == StoreWriter.MAGIC && start >= 0 && start <= end && end - start < LARGEST_DIRECTORY;
        ByteBuffer directory = read(channel, isStore ? start : 0, isStore ? (int) (end - start) : 0);
        if (!isStore || Section.checksumOf(directory) != directorySum) {
            throw new IOException(file + ": not a store");
        }
        DataInput in = new DataInputStream(new ByteArrayInputStream(directory.array()));
        for (String name = in.readUTF(); !name.isEmpty(); name = in.readUTF()) {
            sections.put(name, Section.read(in));
        }
        checksum = in.readLong();
        return Files.getLastModifiedTime(file).toMillis() == 1000 * in.readLong();
    }

    private static ByteBuffer read(FileChannel channel, long position, int bytes) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(bytes);
        IOUtils.readFully(channel.position(position), buffer);
        return buffer.flip();
    }

    private long sum() {
        long sum = 0;
        for (Map.Entry<String, Section> each : sections.entrySet()) {
            for (int page = 0; page < each.getValue().pages(); page++) {
                sum += each.getValue()
                        .checksum(
                                each.getKey(), page, page(each.getValue(), page).bytes());
            }
        }
        return sum;
    }

    private Page page(Section section, int number) {
        long position = section.positions()[number];
        return Page.of(
                mappings.get((int) (position / MAPPING))
                        .slice((int) (position % MAPPING), section.bytesOf(number) + Page.PADDING),
                section.widths()[number],
                section.bases()[number]);
    }

    /** Differs between stores that differ. */
    public long checksum() {
        return checksum;
    }

    /** Whether its writer is done with it. */
    public boolean isWhole() {
        return sections.containsKey(LINKS);
    }

    public Path file() {
        return file;
    }

    /** Its own and those that it links to. */
    public List<Path> files() {
        return Stream.concat(Stream.of(this), linked.stream())
                .map(StoreReader::file)
                .toList();
    }

    public Path folder() {
        return Objects.requireNonNull(file.toAbsolutePath().getParent());
    }

    @Override
    public boolean has(String name) {
        return sections.containsKey(name) || holders.containsKey(name);
    }

    @Override
    public IntColumn ints(String name) {
        return (IntColumn) column(name, IntColumn.Packed::new);
    }

    @Override
    public LongColumn longs(String name) {
        return (LongColumn) column(name, LongColumn.Packed::new);
    }

    private Column column(String name, BiFunction<Integer, IntFunction<Page>, Column> maker) {
        Section section = sections.get(name);
        StoreReader holder = holders.get(name);
        if (section != null) {
            return columns.computeIfAbsent(name, any -> maker.apply(section.size(), number -> page(section, number)));
        } else if (holder == null) {
            throw new UncheckedIOException(new IOException(file + ": no section " + name));
        }
        return holder.column(name, maker);
    }

    @Override
    public synchronized void close() {
        columns.values().forEach(Column::invalidate);
        mappings.clear();
        linked.forEach(StoreReader::close);
        buffers.close();
    }
}
