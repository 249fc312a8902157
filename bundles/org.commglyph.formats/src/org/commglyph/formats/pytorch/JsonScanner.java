package org.commglyph.formats.pytorch;

import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import it.unimi.dsi.fastutil.HashCommon;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.text.TraceException;

/**
 * Streams JSON as Kineto writes it, which no library takes: until 2026 it left the quotes in names unescaped, and some
 * keys without a value. The input's end is an {@link EOFException}.
 */
final class JsonScanner {
    private static final int LONGEST = 64 << 20;
    private static final int CACHED = 1 << 12;
    private static final Set<String> EVENT_KEYS = Set.of("ph", "cat", "pid", "tid", "ts", "dur", "args", "id");

    private final InputStream in;
    private final Path file;
    private byte[] bytes = new byte[1 << 17];
    private int at;
    private int end;
    /** Places in the input: of the buffer, of the latest token, and from where it must be kept. */
    private long passed;

    private long token;
    private long held = Long.MAX_VALUE;
    private boolean hasEscapes;
    /** Recent texts by their hashes. Most recur, and then cost no allocation. */
    private final byte[][] spellings = new byte[CACHED][0];

    private final String[] texts = new String[CACHED];

    JsonScanner(InputStream in, Path file) throws IOException {
        this.in = Texts.inUtf8(in);
        this.file = file;
        Arrays.fill(texts, "");
    }

    private long position() {
        return passed + at;
    }

    String place() {
        return file + ", byte " + position();
    }

    private void fill() throws IOException {
        int from = (int) (Math.min(token, held) - passed);
        if (end - from >= LONGEST) {
            throw new TraceException(place(), "an event or a text is longer than " + (LONGEST >> 20) + " MiB");
        }
        byte[] into = end - from > bytes.length / 2 ? new byte[2 * bytes.length] : bytes;
        System.arraycopy(bytes, from, into, 0, end - from);
        bytes = into;
        passed += from;
        at -= from;
        end -= from;
        int count = in.read(bytes, end, bytes.length - end);
        if (count < 0) {
            throw new EOFException();
        }
        end += count;
    }

    /** The next byte that is no white space. */
    int peek() throws IOException {
        for (; ; fill()) {
            int next = at;
            while (next < end && (bytes[next] & 0xff) <= ' ') {
                next++;
            }
            at = next;
            if (next < end) {
                return bytes[next];
            }
        }
    }

    private int next() throws IOException {
        token = position();
        int next = peek();
        at++;
        return next;
    }

    /** Passes an opening bracket. */
    void enter(char bracket) throws IOException {
        if (next() != bracket) {
            throw new TraceException(place(), "this is not JSON: " + bracket + " is expected");
        }
    }

    /** Whether the array or object has more. If not, it is left. */
    boolean hasMore() throws IOException {
        while (peek() == ',') {
            next();
        }
        boolean ends = peek() == '}' || peek() == ']';
        at += ends ? 1 : 0;
        return !ends;
    }

    String key() throws IOException {
        enter('"');
        String key = rest(false);
        enter(':');
        return key;
    }

    /** Any value that is no array and no object, as text. */
    String text() throws IOException {
        return text(false);
    }

    /** The same for an event's name, which may hold anything. */
    String name() throws IOException {
        return text(true);
    }

    private String text(boolean isName) throws IOException {
        if (peek() == '"') {
            at++;
            return rest(isName);
        }
        passLiteral();
        return cached(at);
    }

    private String rest(boolean isName) throws IOException {
        passText(isName);
        String text = cached(at - 1);
        try {
            return hasEscapes ? JsonParser.parseString('"' + text + '"').getAsString() : text;
        } catch (JsonParseException e) {
            return text;
        }
    }

    private String cached(int to) {
        int from = (int) (token - passed);
        int hash = 0;
        for (int each = from; each < to; each++) {
            hash = 31 * hash + bytes[each];
        }
        int slot = HashCommon.mix(hash) & CACHED - 1;
        if (!Arrays.equals(spellings[slot], 0, spellings[slot].length, bytes, from, to)) {
            spellings[slot] = Arrays.copyOfRange(bytes, from, to);
            texts[slot] = new String(spellings[slot], StandardCharsets.UTF_8);
        }
        return texts[slot];
    }

    /** A number times a power of ten, exactly; else {@link Texts#INVALID}. */
    long scaled(int shift) throws IOException {
        if (peek() == '"') {
            return Texts.scaled(text(), shift);
        }
        passLiteral();
        return Texts.scaled(bytes, (int) (token - passed), at, shift);
    }

    /** It may be empty. */
    private void passLiteral() throws IOException {
        for (token = position(); ; fill()) {
            int next = at;
            while (next < end && bytes[next] > ',' && bytes[next] != '}' && bytes[next] != ']'
                    || next < end && bytes[next] == '+') {
                next++;
            }
            at = next;
            if (next < end) {
                return;
            }
        }
    }

    private void passText(boolean isName) throws IOException {
        token = position();
        hasEscapes = false;
        for (boolean hasQuotes = false; ; ) {
            int next = at;
            while (next < end && bytes[next] != '"' && bytes[next] != '\\') {
                next++;
            }
            at = next;
            if (next + 1 >= end) {
                fill();
            } else if (bytes[next] == '\\') {
                hasEscapes = true;
                at += 2;
            } else {
                long after = passed + ++at;
                boolean closes = isName ? endsName(hasQuotes) : ",:}]".indexOf(peek()) >= 0;
                at = (int) (after - passed);
                if (closes) {
                    return;
                }
                hasQuotes = true;
            }
        }
    }

    /** Whether the event ends here, or its next key follows. */
    private boolean endsName(boolean hasQuotes) throws IOException {
        int first = peek();
        at++;
        int second = peek();
        if (first != ',' || second != '"') {
            return first == '}' && (second == ',' || second == ']');
        }
        long key = passed + ++at;
        while (peek() != '"') {
            at++;
        }
        boolean isLikely = !hasQuotes
                || EVENT_KEYS.contains(
                        new String(bytes, (int) (key - passed), (int) (position() - key), StandardCharsets.UTF_8));
        at++;
        return isLikely && peek() == ':';
    }

    void skip() throws IOException {
        int depth = 0;
        do {
            int next = peek();
            if (next == '"') {
                at++;
                passText(false);
            } else if (next == '[' || next == '{') {
                next();
                depth++;
            } else if (depth == 0) {
                passLiteral();
            } else {
                next();
                depth -= next == ']' || next == '}' ? 1 : 0;
            }
        } while (depth > 0);
    }

    Tree value() throws IOException {
        try {
            return value(0);
        } catch (IllegalArgumentException e) {
            throw new TraceException(place(), String.valueOf(e.getMessage()));
        }
    }

    private Tree value(int depth) throws IOException {
        int first = peek();
        if (first != '[' && first != '{') {
            String text = text();
            return first == '"'
                    ? new Tree(text)
                    : text.equals("null") ? Tree.NONE : new Tree(text.equals("true") ? Boolean.TRUE : text);
        }
        if (depth == Tree.DEEPEST) {
            throw new IllegalArgumentException("values nest deeper than " + Tree.DEEPEST);
        }
        Tree all = next() == '[' ? Tree.list() : Tree.map();
        while (hasMore()) {
            long before = position();
            if (all.isList()) {
                all.add(value(depth + 1));
            } else {
                all.put(key(), value(depth + 1));
            }
            if (position() == before) {
                throw new IllegalArgumentException("this is not JSON: a value is expected");
            }
        }
        return all;
    }

    /** Keeps the next value, until {@link #letGo}. */
    void hold() {
        held = position();
    }

    /** The value that is held; nothing if none is. */
    Tree again() throws IOException {
        if (held == Long.MAX_VALUE) {
            return Tree.NONE;
        }
        long back = position();
        at = (int) (held - passed);
        Tree value = value();
        at = (int) (back - passed);
        return value;
    }

    void letGo() {
        held = Long.MAX_VALUE;
    }
}
