package org.commglyph.formats.io;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.ReadAheadInputStream;
import org.eclipse.jdt.annotation.Nullable;

/**
 * A file's bytes, decompressed if they are in gzip, xz or bzip2. Compressed data that is cut short gives what it has.
 */
public final class Input implements Lines.Source {
    /** How much of a file's beginning is looked at to recognise it. */
    public static final int HEAD = 1 << 16;

    private static final int WORTH_A_THREAD = 2 << 20;
    private static final int BUFFER = 1 << 16;
    private static final int XZ_MEMORY_KIB = 256 << 10;

    private static final Set<String> COMPRESSIONS =
            Set.of(CompressorStreamFactory.GZIP, CompressorStreamFactory.XZ, CompressorStreamFactory.BZIP2);

    private final FileChannel channel;
    private final long size;
    private final UntilCut source;
    private final InputStream stream;

    public Input(Path file) throws IOException {
        channel = FileChannel.open(file);
        try {
            size = channel.size();
            InputStream raw = Channels.newInputStream(channel);
            // OTF's zlib has too short a signature to go by.
            source = file.toString().endsWith(".z") ? new UntilCut(new InflaterInputStream(raw)) : decompressed(raw);
            boolean isPacked = file.toString().matches(".*(" + Siblings.PACKED + ")");
            stream = new BufferedInputStream(isPacked && size > WORTH_A_THREAD ? ahead(source) : source, BUFFER);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Decompresses on another thread. */
    private static InputStream ahead(InputStream in) throws IOException {
        return ReadAheadInputStream.builder()
                .setInputStream(in)
                .setBufferSize(1 << 20)
                .get();
    }

    /** The first {@link #HEAD} bytes of a file. */
    public static byte[] head(Path file) throws IOException {
        try (Input input = new Input(file)) {
            return input.stream.readNBytes(HEAD);
        }
    }

    /** The first {@link #HEAD} bytes of a stream, which stays open. */
    public static byte[] head(InputStream raw) throws IOException {
        return decompressed(raw).readNBytes(HEAD);
    }

    /** Empty for none. The signatures of the library's other formats are so short that a text may begin with one. */
    static String compressionOf(InputStream in) {
        try {
            return Optional.of(CompressorStreamFactory.detect(in))
                    .filter(COMPRESSIONS::contains)
                    .orElse("");
        } catch (CompressorException e) {
            return "";
        }
    }

    /** Java's own gzip takes the zeros with which some tools pad a file. */
    private static UntilCut decompressed(InputStream raw) throws IOException {
        InputStream in = new BufferedInputStream(raw, BUFFER);
        String compression = compressionOf(in);
        return new UntilCut(
                switch (compression) {
                    case "" -> in;
                    case CompressorStreamFactory.GZIP -> new GZIPInputStream(in, BUFFER);
                    default ->
                        new CompressorStreamFactory(true, XZ_MEMORY_KIB).createCompressorInputStream(compression, in);
                });
    }

    /** The next bytes of a stream that supports marks, without taking them. */
    public static byte[] peek(InputStream in, int limit) throws IOException {
        in.mark(limit);
        byte[] next = in.readNBytes(limit);
        in.reset();
        return next;
    }

    public static boolean startsWith(byte[] bytes, int offset, byte[] prefix) {
        int end = offset + prefix.length;
        return bytes.length >= end && Arrays.equals(bytes, offset, end, prefix, 0, prefix.length);
    }

    /** Supports marks. */
    @Override
    public InputStream stream() {
        return stream;
    }

    @Override
    public boolean isCutShort() {
        return source.isCut;
    }

    @Override
    public double done() throws IOException {
        return (double) channel.position() / Math.max(1, size);
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }

    /** Ends quietly where a decompressor would throw, since a buffer above it would lose its contents. */
    private static final class UntilCut extends FilterInputStream {
        private volatile boolean isCut;

        UntilCut(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte @Nullable [] bytes, int offset, int length) throws IOException {
            try {
                return isCut ? -1 : in.read(bytes, offset, length);
            } catch (IOException e) {
                // Commons Compress has no exception of its own for bzip2's end.
                if (!(e instanceof EOFException)
                        && !String.valueOf(e.getMessage()).startsWith("Unexpected end of stream")) {
                    throw e;
                }
                isCut = true;
                return -1;
            }
        }

        @Override
        public int available() {
            return 0;
        }

        /** Reads, so that a cut is noticed. */
        @Override
        public long skip(long count) throws IOException {
            byte[] bytes = new byte[(int) Math.min(BUFFER, count)];
            return Math.max(0, read(bytes, 0, bytes.length));
        }
    }
}
