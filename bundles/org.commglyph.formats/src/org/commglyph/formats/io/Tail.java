package org.commglyph.formats.io;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.commglyph.trace.text.TraceException;
import org.eclipse.jdt.annotation.Nullable;

/**
 * The bytes of a file that grows, plain or in gzip. It ends where the file does for now, and is open only in a {@link
 * #turn}.
 */
final class Tail implements Lines.Source {
    /** So many bytes at the file's start and before the place reached tell whether it is still the same. */
    private static final int WITNESS = 256;

    private final Path file;
    private final long limit;
    private final InputStream raw = new Raw();
    private final InputStream stream = new Decoded();
    private Optional<FileChannel> channel = Optional.empty();
    private long offset;
    private long size;
    private List<ByteBuffer> witnesses = List.of();
    private boolean isGzip;
    private boolean isCut;

    /** Work on the stream. */
    interface Turn {
        void run() throws IOException;
    }

    Tail(Path file, long limit) {
        this.limit = limit;
        this.file = file;
    }

    /** The bytes read so far, as they are in the file. */
    long offset() {
        return offset;
    }

    /** Whether the file still has what has been read of it. */
    boolean isIntact() {
        try (FileChannel open = FileChannel.open(file)) {
            return offset == 0 || witnesses.equals(witnesses(open));
        } catch (IOException e) {
            return false;
        }
    }

    private List<ByteBuffer> witnesses(FileChannel open) throws IOException {
        int length = (int) Math.min(WITNESS, offset);
        return List.of(bytesAt(open, 0, length), bytesAt(open, offset - length, length));
    }

    private static ByteBuffer bytesAt(FileChannel open, long position, int length) throws IOException {
        return ByteBuffer.wrap(Channels.newInputStream(open.position(position)).readNBytes(length));
    }

    /** The stream ends at the file's present size, however quickly that grows. */
    void turn(Turn turn) throws IOException {
        try (FileChannel open = FileChannel.open(file)) {
            channel = Optional.of(open);
            size = Math.min(limit, open.size());
            if (offset == 0) {
                recognise(bytesAt(open, 0, WITNESS).array());
            }
            turn.run();
            witnesses = witnesses(open);
        } finally {
            channel = Optional.empty();
        }
    }

    private void recognise(byte[] head) throws IOException {
        String compression = Input.compressionOf(new ByteArrayInputStream(head));
        BOMInputStream text = Texts.unmarked(new ByteArrayInputStream(head));
        isGzip = compression.equals(CompressorStreamFactory.GZIP);
        offset = text.hasBOM(ByteOrderMark.UTF_8) ? ByteOrderMark.UTF_8.length() : 0;
        if (!isGzip && !compression.isEmpty() || offset == 0 && text.hasBOM()) {
            throw new TraceException(file, "only plain text and gzip can be followed, not xz, bzip2 or UTF-16");
        }
    }

    @Override
    public InputStream stream() {
        return stream;
    }

    @Override
    public boolean isCutShort() {
        return isCut;
    }

    @Override
    public double done() {
        return (double) offset / Math.max(1, size);
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }

    private abstract static class InBulk extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = readNBytes(1);
            return one.length == 0 ? -1 : one[0] & 0xFF;
        }
    }

    private final class Raw extends InBulk {
        @Override
        public int read(byte @Nullable [] bytes, int from, int length) throws IOException {
            int read = offset >= size
                    ? -1
                    : channel.orElseThrow()
                            .read(ByteBuffer.wrap(bytes, from, (int) Math.min(length, size - offset)), offset);
            offset += Math.max(0, read);
            return read;
        }

        @Override
        public int available() {
            return (int) Math.min(Integer.MAX_VALUE, size - offset);
        }
    }

    /**
     * A decompressor that has run dry goes on when there is more. One that has finished its member makes way for
     * another.
     */
    private final class Decoded extends InBulk {
        private static final int SHORTEST_MEMBER = 20;

        private Optional<InputStream> member = Optional.empty();

        @Override
        public int read(byte @Nullable [] bytes, int from, int length) throws IOException {
            if (!isGzip) {
                return raw.read(bytes, from, length);
            }
            if (member.isEmpty() && raw.available() >= SHORTEST_MEMBER) {
                member = Optional.of(new GZIPInputStream(raw, 1 << 12));
            }
            try {
                int read = member.isEmpty() ? -1 : member.get().read(bytes, from, length);
                isCut = false;
                if (read < 0) {
                    close();
                }
                return read;
            } catch (EOFException e) {
                isCut = true;
                return -1;
            }
        }

        @Override
        public void close() throws IOException {
            if (member.isPresent()) {
                member.get().close();
            }
            member = Optional.empty();
        }
    }
}
