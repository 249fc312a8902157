package org.commglyph.formats.otf2;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.commglyph.builder.DamageLog;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Damage;
import org.commglyph.trace.work.Progress;

/** Walks the records of OTF2's chunked files, one chunk in memory at a time, and decodes their numbers. */
final class RecordStream {
    static final int CHUNK_HEADER = 0x03;
    static final int BIG_ENDIAN = 0x23;
    /** An undefined reference, in 32 or 64 bits. */
    static final long UNDEFINED = -1;

    private static final int LITTLE_ENDIAN = 0x42;
    private static final int END_OF_CHUNK = 0x00;
    private static final int END_OF_FILE = 0x02;
    private static final int HEADER_BYTES = 18;
    /** libotf2 allows 16 MiB. */
    private static final int LARGEST_CHUNK = 1 << 26;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Decodes the record with this id, which the stream has just read. */
    interface Decoder {
        void decode(int record) throws IOException;
    }

    /** A record that runs past its chunk, or a number that cannot be one. */
    private static final class Malformed extends IOException {
        private static final long serialVersionUID = 1;
    }

    private byte[] chunk = {};
    private int at;
    private int limit;
    private int recordStart;
    private boolean bigEndian;
    private Path path = Path.of("");
    private long chunkOffset;

    /** A file is read only up to the record that passes so many bytes. */
    private long most = Long.MAX_VALUE;

    void stopAfter(long bytes) {
        most = bytes;
    }

    /** Reads a file. After a record that is malformed it goes on with the next chunk. */
    void read(Path file, long chunkSize, DamageLog damage, Progress progress, Decoder decoder) throws IOException {
        path = file;
        long size = Files.size(file);
        int length = (int) Math.min(LARGEST_CHUNK, Math.min(chunkSize, size));
        chunk = chunk.length < length ? new byte[length] : chunk;
        recordStart = 0;
        try (InputStream in = Files.newInputStream(file)) {
            for (chunkOffset = 0; chunkOffset < size; chunkOffset += length) {
                progress.at("Reading", (double) chunkOffset / size);
                limit = in.readNBytes(
                        chunk, 0, most - chunkOffset < length / 2 ? (int) Math.min(length, 2 * most) : length);
                try {
                    if (!readChunk(decoder)) {
                        return;
                    }
                } catch (Malformed e) {
                    // That of the last chunk is counted below.
                    if (chunkOffset + length < size) {
                        damage.add(Damage.Kind.UNREADABLE_RECORD);
                    }
                }
                if (chunkOffset + length >= size) {
                    break;
                }
            }
        }
        if (size == 0 || !endsProperly()) {
            damage.add(Damage.Kind.CUT_SHORT);
        } else {
            damage.add(Damage.Kind.UNREADABLE_RECORD);
        }
    }

    private boolean endsProperly() {
        return limit >= 2 && chunk[limit - 2] == END_OF_FILE && chunk[limit - 1] == 1;
    }

    /** Returns whether the file goes on. */
    private boolean readChunk(Decoder decoder) throws IOException {
        at = 0;
        recordStart = 0;
        int header = u8();
        int order = u8();
        if (header != CHUNK_HEADER || order != BIG_ENDIAN && order != LITTLE_ENDIAN) {
            throw new Malformed();
        }
        bigEndian = order == BIG_ENDIAN;
        seek(HEADER_BYTES);
        while (at < limit) {
            if (at > most - chunkOffset) {
                return false;
            }
            recordStart = at;
            int record = u8();
            if (record == END_OF_CHUNK) {
                return true;
            }
            if (record == END_OF_FILE && limit - at <= 1) {
                return false;
            }
            decoder.decode(record);
        }
        return true;
    }

    /** "traces/3.evt, byte 1042". */
    String position() {
        return shortName(path) + ", byte " + (chunkOffset + recordStart);
    }

    static String shortName(Path file) {
        String name = String.valueOf(file.getFileName());
        Path folder = file.getParent();
        return folder != null && name.matches("\\d+\\.\\w+") ? folder.getFileName() + "/" + name : name;
    }

    /** Reads a record's length, and returns where the record ends. */
    int recordEnd() throws IOException {
        long length = u8();
        length = length == 0xFF ? fixed(Long.BYTES) : length;
        if (length < 0 || length > limit - at) {
            throw new Malformed();
        }
        return at + (int) length;
    }

    /** Whether the record has further fields: newer versions append some. */
    boolean isBefore(int end) {
        return at < end;
    }

    /** Goes to the end of a record, which the fields that were read must not have passed. */
    void seek(int end) throws IOException {
        if (end < at || end > limit) {
            throw new Malformed();
        }
        at = end;
    }

    /** A number of items that follow within the record, each of at least a byte. */
    int count(int end) throws IOException {
        long count = packed();
        if (count < 0 || count > end - at) {
            throw new Malformed();
        }
        return (int) count;
    }

    int u8() throws IOException {
        if (at >= limit) {
            throw new Malformed();
        }
        return chunk[at++] & 0xFF;
    }

    /** A count byte and that many bytes of value, or {@link #UNDEFINED}. */
    long packed() throws IOException {
        int bytes = u8();
        return bytes == 0xFF ? UNDEFINED : fixed(bytes);
    }

    /** A packed 32-bit field. */
    int id() throws IOException {
        return (int) packed();
    }

    /** A list, after its length in one byte. */
    int[] ids() throws IOException {
        int[] ids = new int[u8()];
        for (int at = 0; at < ids.length; at++) {
            ids[at] = id();
        }
        return ids;
    }

    long fixed(int bytes) throws IOException {
        if (bytes > Long.BYTES || bytes > limit - at) {
            throw new Malformed();
        }
        if (!bigEndian && bytes > 0 && at + Long.BYTES <= chunk.length) {
            long word = (long) WORDS.get(chunk, at);
            at += bytes;
            return word & -1L >>> Long.SIZE - Byte.SIZE * bytes;
        }
        long value = 0;
        for (int index = 0; index < bytes; index++) {
            value = value << 8 | chunk[bigEndian ? at + index : at + bytes - 1 - index] & 0xFF;
        }
        at += bytes;
        return value;
    }

    String string() throws IOException {
        int start = at;
        int last = u8();
        while (last != 0) {
            last = u8();
        }
        return Texts.name(chunk, start, at - 1);
    }
}
