package org.commglyph.trace.store;

import it.unimi.dsi.fastutil.HashCommon;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Where a store has a column's pages. Bytes are kept as a column too. */
record Section(int size, long[] positions, long[] bases, byte[] widths) {
    Section(int size) {
        this(size, new long[Page.countFor(size)], new long[Page.countFor(size)], new byte[Page.countFor(size)]);
    }

    static Section read(DataInput in) throws IOException {
        Section section = new Section(in.readInt());
        for (int page = 0; page < section.pages(); page++) {
            section.positions[page] = in.readLong();
            section.bases[page] = in.readLong();
            section.widths[page] = in.readByte();
        }
        return section;
    }

    void writeTo(DataOutput out) throws IOException {
        out.writeInt(size);
        for (int page = 0; page < pages(); page++) {
            out.writeLong(positions[page]);
            out.writeLong(bases[page]);
            out.writeByte(widths[page]);
        }
    }

    int pages() {
        return widths.length;
    }

    /** Without the padding. */
    int bytesOf(int page) {
        return Page.sizeOf(page, size) * widths[page];
    }

    /** A page's share of the store's checksum, which is their sum. It does not depend on where the page lies. */
    long checksum(String name, int page, ByteBuffer bytes) {
        long content = checksumOf(bytes.slice(0, bytesOf(page))) + HashCommon.murmurHash3(bases[page] + size);
        return HashCommon.murmurHash3(content + PairIds.pack(name.hashCode(), page));
    }

    static long checksumOf(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return crc.getValue();
    }
}
