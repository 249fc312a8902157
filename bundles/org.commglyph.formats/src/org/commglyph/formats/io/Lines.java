package org.commglyph.formats.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.commglyph.builder.DamageLog;
import org.commglyph.trace.Damage;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;

/** The lines of a text file, as bytes. Takes any of the three line endings, and a byte order mark. */
public final class Lines implements Closeable {
    /** Communicators of a million ranks fit on a line of this length. */
    public static final int MAX_LENGTH = 1 << 25;

    private static final int CHUNK = 1 << 18;

    /** Where the bytes come from. */
    interface Source extends Closeable {
        InputStream stream();

        /** Whether compressed data has ended before its end mark. */
        boolean isCutShort();

        /** The share of the file that has been read. */
        double done() throws IOException;
    }

    private final String name;
    private final Source input;
    private final InputStream stream;
    private Progress progress = Progress.NONE;
    private boolean mayGrow;
    private Chunk chunk = new Chunk(new byte[0], 0, 0);

    /** The lines before the chunk's. */
    private long before;

    /** What has been read of a line that no chunk has yet. */
    private byte[] rest = {};

    private boolean afterCarriageReturn;
    private boolean isExhausted;
    private boolean isTooLong;

    public Lines(Path file, Progress progress) throws IOException {
        this.progress = progress;
        name = String.valueOf(file.getFileName());
        input = new Input(file);
        try {
            stream = Texts.inUtf8(input.stream());
        } catch (IOException e) {
            input.close();
            throw e;
        }
    }

    Lines(Path file, Tail tail) {
        name = String.valueOf(file.getFileName());
        input = tail;
        stream = tail.stream();
    }

    /** Goes on with what the file has gained. A line without an ending is held back. */
    void resume(Progress heard) {
        mayGrow = true;
        progress = heard;
        isExhausted = isTooLong;
    }

    /** Reads no more of the file than it has. */
    public void skipRest() {
        isExhausted = true;
    }

    /** Whether more lines may come after {@link #next} has found none. */
    public boolean mayGrow() {
        return mayGrow;
    }

    /** Moves to the next line, and returns whether there is one. */
    public boolean next() throws IOException {
        while (!chunk.next()) {
            List<Chunk> more = readChunks(1);
            if (more.isEmpty()) {
                refuseLongLine();
                return false;
            }
            moveTo(more.get(0));
        }
        return true;
    }

    /** Those after the last that has been read; fewer where the file ends. One thread at a time may ask. */
    List<Chunk> readChunks(int count) throws IOException {
        List<Chunk> chunks = new ArrayList<>();
        while (!isExhausted && chunks.size() < count) {
            readChunk(chunks);
        }
        return chunks;
    }

    /** Goes on to the next chunk, after the last line of this one. */
    void moveTo(Chunk next) throws IOException {
        progress.at("Reading", input.done());
        before += chunk.number;
        chunk = next;
    }

    long before() {
        return before;
    }

    /** Once all chunks have been read. */
    void refuseLongLine() throws TraceException {
        if (isTooLong) {
            throw new TraceException(
                    name + ":" + (before + chunk.number + 1), "a line is longer than " + Words.bytes(MAX_LENGTH));
        }
    }

    private void readChunk(List<Chunk> chunks) throws IOException {
        byte[] bytes = Arrays.copyOf(rest, Math.max(CHUNK, Math.min(MAX_LENGTH, 2 * rest.length)));
        int filled = rest.length + stream.readNBytes(bytes, rest.length, bytes.length - rest.length);
        isExhausted = filled < bytes.length;
        int whole = filled;
        while ((mayGrow || !isExhausted) && whole > 0 && !Chunk.isEnding(bytes[whole - 1])) {
            whole--;
        }
        rest = Arrays.copyOfRange(bytes, whole, filled);
        isTooLong = rest.length >= MAX_LENGTH;
        isExhausted |= isTooLong;
        int from = afterCarriageReturn && bytes[0] == '\n' ? 1 : 0;
        if (whole > from) {
            chunks.add(new Chunk(bytes, from, whole));
        }
        afterCarriageReturn = whole > 0 ? bytes[whole - 1] == '\r' : afterCarriageReturn;
    }

    Chunk chunk() {
        return chunk;
    }

    String name() {
        return name;
    }

    /** Whether the line is the last and has no line ending, so that it may have been cut. */
    public boolean isUnterminated() {
        return chunk.isUnterminated();
    }

    /** Counts how the file ended, once it has. {@code lastWasRead} is about its last line that is not blank. */
    public void reportEnd(boolean lastWasRead, DamageLog damage) {
        if (isBroken() || isUnterminated() && !lastWasRead) {
            damage.add(Damage.Kind.CUT_SHORT, this::position);
        } else if (isUnterminated()) {
            damage.add(Damage.Kind.UNTERMINATED_LINE, this::position);
        }
    }

    /** Whether compressed data ended before its end mark. */
    public boolean isBroken() {
        return input.isCutShort();
    }

    /** Holds the line from {@link #start} to {@link #end}, until the next call of {@link #next}. */
    public byte[] bytes() {
        return chunk.bytes;
    }

    public int start() {
        return chunk.start;
    }

    public int end() {
        return chunk.end;
    }

    public String text() {
        return chunk.text();
    }

    /** "trace.paje:17". */
    public String position() {
        return name + ":" + (before + chunk.number);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
