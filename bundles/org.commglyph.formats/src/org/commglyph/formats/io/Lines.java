package org.commglyph.formats.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Progress;
import org.commglyph.trace.TraceException;
import org.commglyph.trace.Words;
import org.commglyph.trace.build.DamageLog;

/** The lines of a text file, as bytes. Takes any of the three line endings, and a byte order mark. */
public final class Lines implements Closeable {
    /** Communicators of a million ranks fit on a line of this length. */
    public static final int MAX_LENGTH = 1 << 25;

    private final String name;
    private final Input input;
    private final InputStream stream;
    private final Progress progress;
    private byte[] buffer = new byte[1 << 18];
    private int filled;
    private int start;
    private int end;
    private int next;
    private long number;

    private boolean afterCarriageReturn;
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

    /** Moves to the next line, and returns whether there is one. */
    public boolean next() throws IOException {
        if (afterCarriageReturn && (next < filled || fill()) && buffer[next] == '\n') {
            next++;
        }
        int length = 0;
        do {
            for (int at = next + length; at < filled; at++) {
                if (buffer[at] <= '\r' && (buffer[at] == '\n' || buffer[at] == '\r')) {
                    afterCarriageReturn = buffer[at] == '\r';
                    return take(at, at + 1);
                }
            }
            length = filled - next;
        } while (fill());
        return length > 0 && take(filled, filled);
    }

    private boolean take(int lineEnd, int nextStart) {
        start = next;
        end = lineEnd;
        next = nextStart;
        number++;
        lacksLastEnding = lineEnd == nextStart && !text().isBlank();
        return true;
    }

    private boolean fill() throws IOException {
        filled -= next;
        System.arraycopy(buffer, next, buffer, 0, filled);
        next = 0;
        if (filled == buffer.length) {
            if (filled >= MAX_LENGTH) {
                throw new TraceException(name + ":" + (number + 1), "a line is longer than " + Words.bytes(MAX_LENGTH));
            }
            buffer = Arrays.copyOf(buffer, 2 * filled);
        }
        progress.at("Reading", input.done());
        int read = stream.read(buffer, filled, buffer.length - filled);
        filled += Math.max(0, read);
        return read >= 0;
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
        return buffer;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public String text() {
        return Texts.text(buffer, start, end);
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
