package org.commglyph.trace.store;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.commglyph.trace.work.Workers;

/**
 * Writes a file of a store: pages in any order, then their directory, then the directory's checksum and offset and
 * {@link #MAGIC}. The file has a temporary name until {@link #commit}, so one that exists is whole.
 */
public final class StoreWriter implements Sink, AutoCloseable {
    static final long MAGIC = 0x436F6D6D676C7972L;

    private final Path folder;
    private final Temporary temporary;
    private final Map<String, Section> sections = new ConcurrentHashMap<>();
    private final List<StoreReader.Link> links = new ArrayList<>();
    private final AtomicLong end = new AtomicLong();
    private final AtomicLong checksum = new AtomicLong();

    /** Whoever may not read {@code source}, from which it is made, may not read the store. */
    public StoreWriter(Path folder, Path source) throws IOException {
        this.folder = folder;
        temporary = Temporary.asPrivateAs(source, folder.resolve(Temporary.name("store")));
    }

    @Override
    public void column(String name, int size, Values values) {
        Section section = new Section(size);
        Workers.forEach(section.pages(), number -> {
            try (Segments memory = new Segments(folder)) {
                Page page = Page.pack(values, number, size, memory::take);
                section.positions()[number] = end.getAndAdd(page.bytes().capacity());
                section.bases()[number] = page.base();
                section.widths()[number] = (byte) page.width();
                checksum.addAndGet(section.checksum(name, number, page.bytes()));
                // The padding is memory that has been used before.
                write(page.bytes().putLong(section.bytesOf(number), 0), section.positions()[number]);
            }
        });
        sections.put(name, section);
    }

    /** What has been written so far. The caller closes it, and before {@link #commit}. */
    public StoreReader read() throws IOException {
        return new StoreReader(temporary, Map.copyOf(sections), links);
    }

    /** Makes a file of the same folder a part of this store. Its sections count unless this has their names. */
    public void link(Path other, long itsChecksum) {
        links.add(new StoreReader.Link(String.valueOf(other.getFileName()), itsChecksum));
    }

    /** Gives it a name in its folder, and returns its checksum. */
    public long commit(Path file) throws IOException {
        put(StoreReader.LINKS, links);
        // Whole seconds, which every file system keeps. The time is in the past, so that any later write changes it.
        long modified = Instant.now().getEpochSecond() - 2;
        ByteArrayOutputStream directoryBytes = new ByteArrayOutputStream();
        DataOutputStream directory = new DataOutputStream(directoryBytes);
        for (Map.Entry<String, Section> section : sections.entrySet()) {
            directory.writeUTF(section.getKey());
            section.getValue().writeTo(directory);
        }
        directory.writeUTF("");
        directory.writeLong(checksum.get());
        directory.writeLong(modified);
        directory.writeLong(Section.checksumOf(ByteBuffer.wrap(directoryBytes.toByteArray())));
        directory.writeLong(end.get());
        directory.writeLong(MAGIC);
        write(ByteBuffer.wrap(directoryBytes.toByteArray()), end.get());
        // Not through Files, which opens the file and so gives up its lock.
        temporary.path().toFile().setLastModified(1000 * modified);
        temporary.become(file);
        return checksum.get();
    }

    private void write(ByteBuffer bytes, long position) {
        try {
            while (bytes.hasRemaining()) {
                temporary.channel().write(bytes, position + bytes.position());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(Disk.explain(folder, end.get(), e));
        }
    }

    @Override
    public void close() throws IOException {
        temporary.close();
    }
}
