package org.commglyph.formats.digest;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import java.util.zip.ZipException;
import org.commglyph.trace.store.Codec;
import org.commglyph.trace.store.Schema;
import org.commglyph.trace.text.TraceException;

/**
 * The sections of a digest, by their names. Users keep these files: docs/digest.md has the layout, and every release
 * must open those of all earlier ones. Its tables and values are those of the {@link Schema}.
 */
public final class Digest {
    /** What a digest begins with, before its version and a line feed. */
    public static final String SIGNATURE = "Commglyph digest ";

    private static final int VERSION = 3;

    private final Map<String, byte[]> sections = new TreeMap<>();
    private int version = VERSION;

    /** {@code place} names the file in a failure. */
    public static Digest read(InputStream raw, Object place) throws IOException {
        CheckedInputStream summed = new CheckedInputStream(raw, new CRC32C());
        DataInputStream in = new DataInputStream(summed);
        try {
            Digest digest = new Digest();
            digest.version = readVersion(in, place);
            for (String name = in.readUTF(); !name.isEmpty(); name = in.readUTF()) {
                digest.sections.put(name, in.readNBytes(Math.max(0, in.readInt())));
            }
            if ((int) summed.getChecksum().getValue() == in.readInt()) {
                return digest;
            }
            throw new TraceException(place, "the digest is damaged: its checksum does not match; copy it again");
        } catch (EOFException | UTFDataFormatException | ZipException e) {
            throw new TraceException(place, "the digest is cut short or damaged; copy it again");
        }
    }

    private static int readVersion(DataInputStream in, Object place) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.readUnsignedByte();
                next != '\n' && line.length() < 2 * SIGNATURE.length();
                next = in.readUnsignedByte()) {
            line.append((char) next);
        }
        return IntStream.rangeClosed(1, VERSION)
                .filter(each -> line.toString().equals(SIGNATURE + each))
                .findFirst()
                .orElseThrow(() -> new TraceException(
                        place,
                        "'" + line + "' is not version " + VERSION
                                + ", the latest that this release reads; update Commglyph"));
    }

    /** That of the file that it was read from. */
    public int version() {
        return version;
    }

    public void writeTo(OutputStream raw) throws IOException {
        CheckedOutputStream summed = new CheckedOutputStream(raw, new CRC32C());
        DataOutputStream out = new DataOutputStream(summed);
        out.writeBytes(SIGNATURE + VERSION + "\n");
        for (Map.Entry<String, byte[]> section : sections.entrySet()) {
            out.writeUTF(section.getKey());
            out.writeInt(section.getValue().length);
            out.write(section.getValue());
        }
        out.writeUTF("");
        out.writeInt((int) summed.getChecksum().getValue());
    }

    public boolean has(String name) {
        return sections.containsKey(name);
    }

    public void putBytes(String name, byte[] bytes) {
        sections.put(name, bytes);
    }

    /** The caller must not change them. */
    public byte[] bytes(String name) {
        return Objects.requireNonNull(sections.get(name), () -> "the digest has no section " + name);
    }

    public void putTable(String name, NumberTable table) {
        putBytes(name, table.toBytes());
    }

    public NumberTable table(String name) {
        return NumberTable.of(bytes(name));
    }

    Set<String> names() {
        return sections.keySet();
    }

    /** A value for the {@link Codec}. */
    public void put(String name, Object value) {
        putBytes(name, Codec.encode(value));
    }

    public <T> T get(String name, Class<T> kind) {
        return Codec.decode(bytes(name), kind);
    }
}
