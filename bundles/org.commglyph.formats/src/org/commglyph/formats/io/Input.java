package org.commglyph.formats.io;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.tukaani.xz.XZInputStream;

/** A file's bytes, decompressed if they are in gzip or xz. */
public final class Input implements Closeable {
    /** How much of a file's beginning is looked at to recognise it. */
    public static final int HEAD = 1 << 16;

    private static final int BUFFER = 1 << 16;
    private static final int XZ_MEMORY_KIB = 256 << 10;
    private static final byte[] GZIP = {0x1F, (byte) 0x8B};
    private static final byte[] XZ = {(byte) 0xFD, '7', 'z', 'X', 'Z', 0};

    private final FileChannel channel;
    private final long size;
    private final InputStream stream;

    public Input(Path file) throws IOException {
        channel = FileChannel.open(file);
        try {
            size = channel.size();
            stream = decompressed(Channels.newInputStream(channel));
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    public static InputStream decompressed(InputStream raw) throws IOException {
        InputStream in = new BufferedInputStream(raw, BUFFER);
        byte[] magic = peek(in, XZ.length);
        if (startsWith(magic, 0, GZIP)) {
            return new BufferedInputStream(new GZIPInputStream(in, BUFFER), BUFFER);
        }
        return startsWith(magic, 0, XZ) ? new BufferedInputStream(new XZInputStream(in, XZ_MEMORY_KIB), BUFFER) : in;
    }

    /** The first bytes of a stream that supports marks. Compressed data that ends early gives what it has. */
    public static byte[] peek(InputStream in, int limit) throws IOException {
        byte[] head = new byte[limit];
        int length = 0;
        in.mark(limit);
        try {
            for (int read = 0;
                    read >= 0 && length < limit;
                    read = in.read(head, length, Math.min(512, limit - length))) {
                length += read;
            }
        } catch (EOFException e) {
            // The reader meets the same end again, and reports it.
        }
        in.reset();
        return Arrays.copyOf(head, length);
    }

    public static boolean startsWith(byte[] bytes, int offset, byte[] prefix) {
        int end = offset + prefix.length;
        return bytes.length >= end && Arrays.equals(bytes, offset, end, prefix, 0, prefix.length);
    }

    public InputStream stream() {
        return stream;
    }

    /** The share of the file that has been read. */
    public double done() throws IOException {
        return (double) channel.position() / Math.max(1, size);
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}
