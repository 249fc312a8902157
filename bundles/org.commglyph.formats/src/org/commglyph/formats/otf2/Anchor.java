package org.commglyph.formats.otf2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.apache.commons.io.FilenameUtils;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Input;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;

/** An archive's anchor file. Chunk sizes are bytes. */
record Anchor(Path path, long eventChunk, long definitionChunk, String creator) {
    private static final byte[] MAGIC = {'O', 'T', 'F', '2', 0};
    private static final int CHUNK_SIZES = 12;
    private static final int LENGTH = 30;
    private static final int LOCATIONS = 30;
    private static final int STRINGS = 46;
    private static final int SUBSTRATE_POSIX = 1;
    private static final int SMALLEST_CHUNK = 32;

    static boolean begins(byte[] head) {
        return Input.startsWith(head, 2, MAGIC) && head[0] == RecordStream.CHUNK_HEADER;
    }

    static Anchor read(Path path) throws IOException {
        byte[] head = Input.head(path);
        if (head.length < LENGTH) {
            throw new TraceException(path, "the anchor file ends after " + Words.count(head.length, "byte"));
        }
        ByteBuffer bytes = ByteBuffer.wrap(head).position(CHUNK_SIZES);
        bytes.order(head[1] == RecordStream.BIG_ENDIAN ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        Anchor anchor = new Anchor(path, bytes.getLong(), bytes.getLong(), creator(head));
        if (anchor.eventChunk < SMALLEST_CHUNK || anchor.definitionChunk < SMALLEST_CHUNK) {
            throw new TraceException(path + ", byte " + CHUNK_SIZES, "impossible chunk size");
        }
        if (bytes.get() != SUBSTRATE_POSIX) {
            throw new TraceException(
                    path, "the events are not in plain files (SIONlib?); record with SCOREP_TRACING_USE_SION=false");
        }
        if (head.length >= STRINGS && bytes.getLong(LOCATIONS) > TraceBuilder.MAX_LOCATIONS) {
            throw new TraceException(
                    path + ", byte " + LOCATIONS, "more than " + Words.count(TraceBuilder.MAX_LOCATIONS, "location"));
        }
        return anchor;
    }

    /** The second of the strings after the numbers; the first names the machine. */
    private static String creator(byte[] head) {
        String[] strings = new String(head, StandardCharsets.ISO_8859_1)
                .substring(Math.min(STRINGS, head.length))
                .split("\0", 3);
        return strings.length < 3 ? "" : Texts.shortened(strings[1]);
    }

    static String stem(Path file) {
        return FilenameUtils.removeExtension(String.valueOf(file.getFileName()));
    }

    static Path definitions(Path anchor) {
        return anchor.resolveSibling(stem(anchor) + ".def");
    }

    static Path folder(Path anchor) {
        return anchor.resolveSibling(stem(anchor));
    }

    Path file(long location, String extension) {
        return folder(path).resolve(Long.toUnsignedString(location) + extension);
    }
}
