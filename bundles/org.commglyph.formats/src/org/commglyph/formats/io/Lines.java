package org.commglyph.formats.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.commglyph.builder.DamageLog;
import org.commglyph.trace.Damage;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/**
 * The lines of a text file, as bytes. Takes any of the three line endings, and a byte order mark. Other cores cut the
 * chunks ahead into lines and fields.
 */
public final class Lines implements Closeable {
    /** Communicators of a million ranks fit on a line of this length. */
    public static final int MAX_LENGTH = 1 << 25;

    private static final int CHUNK = 1 << 18;

    private static final Chunk EMPTY = Chunk.of(new byte[0], 0, 0, Chunk.UNSPLIT);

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
    private final Deque<CompletableFuture<Chunk>> ahead = new ArrayDeque<>();
    private Chunk chunk = EMPTY;
    private char separator = Chunk.UNSPLIT;

    /** What has been read of a line that no chunk has yet. */
    private byte[] rest = {};

    private boolean afterCarriageReturn;
    private boolean isExhausted;
    private boolean isTooLong;

    /** The places in the chunk's table of this line and the next. */
    private int entry;

    private int nextEntry;
    private int start;
    private int end;
    private long number;
    private boolean lacksLastEnding;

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

    /** Goes on with what the file has gained. While it may grow, a line without an ending is held back. */
    void resume(boolean grows, Progress heard) {
        mayGrow = grows;
        progress = heard;
        isExhausted = isTooLong;
    }

    /** Whether more lines may come after {@link #next} has found none. */
    public boolean mayGrow() {
        return mayGrow;
    }

    /** Moves to the next line, and returns whether there is one. */
    public boolean next() throws IOException {
        while (nextEntry == chunk.table().size()) {
            if (!takeChunk()) {
                return false;
            }
        }
        int[] table = chunk.table().elements();
        entry = nextEntry;
        nextEntry += Chunk.HEAD + 2 * table[entry + 2];
        start = table[entry];
        end = table[entry + 1];
        number++;
        lacksLastEnding = end == chunk.length() && !text().isBlank();
        return true;
    }

    private boolean takeChunk() throws IOException {
        progress.at("Reading", input.done());
        while (!isExhausted && ahead.size() < (number == 0 ? 1 : 2 * Workers.count())) {
            readChunk();
        }
        if (ahead.isEmpty() && isTooLong) {
            throw new TraceException(name + ":" + (number + 1), "a line is longer than " + Words.bytes(MAX_LENGTH));
        }
        nextEntry = 0;
        chunk = EMPTY;
        if (ahead.isEmpty()) {
            return false;
        }
        try {
            chunk = ahead.remove().join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e;
        }
        return true;
    }

    private void readChunk() throws IOException {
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
        if (whole > 0) {
            int from = afterCarriageReturn && bytes[0] == '\n' ? 1 : 0;
            int length = whole;
            char wanted = separator;
            afterCarriageReturn = bytes[whole - 1] == '\r';
            Executor executor = number == 0 ? Runnable::run : Workers::start;
            ahead.add(CompletableFuture.supplyAsync(() -> Chunk.of(bytes, from, length, wanted), executor));
        }
    }

    /** Has the coming chunks split at a separator, and returns the line's own. */
    Chunk splitAt(char wanted) {
        separator = wanted;
        return chunk;
    }

    /** The line's place in its chunk's table. */
    int entry() {
        return entry;
    }

    /** Whether the line is the last and has no line ending, so that it may have been cut. */
    public boolean isUnterminated() {
        return lacksLastEnding;
    }

    /** Counts how the file ended, once it has. {@code lastWasRead} is about its last line that is not blank. */
    public void reportEnd(boolean lastWasRead, DamageLog damage) {
        if (isBroken() || lacksLastEnding && !lastWasRead) {
            damage.add(Damage.Kind.CUT_SHORT, this::position);
        } else if (lacksLastEnding) {
            damage.add(Damage.Kind.UNTERMINATED_LINE, this::position);
        }
    }

    /** Whether compressed data ended before its end mark. */
    public boolean isBroken() {
        return input.isCutShort();
    }

    /** Holds the line from {@link #start} to {@link #end}, until the next call of {@link #next}. */
    public byte[] bytes() {
        return chunk.bytes();
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public String text() {
        return new String(chunk.bytes(), start, end - start, StandardCharsets.UTF_8);
    }

    /** "trace.paje:17". */
    public String position() {
        return name + ":" + number;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
