package org.commglyph.formats.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.commglyph.builder.TraceBuilder;
import org.eclipse.jdt.annotation.Nullable;

/**
 * Looks things up by the bytes of a field. Small numbers, the usual aliases, need no hashing. Any thread may look,
 * while none defines.
 */
public final class Names<T> {
    /** A number may be so far beyond those before it, and still be an index. */
    private static final int LARGEST_GAP = 1 << 10;

    private record Key(byte[] bytes, int from, int to) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && Arrays.equals(bytes, from, to, key.bytes, key.from, key.to);
        }

        @Override
        public int hashCode() {
            int hash = 0;
            for (int at = from; at < to; at++) {
                hash = 31 * hash + bytes[at];
            }
            return hash;
        }
    }

    private final List<@Nullable T> byNumber = new ArrayList<>();
    private final Map<Key, T> byText = new HashMap<>();

    public @Nullable T get(Fields fields, int field) {
        @Nullable T numbered = get(number(fields, field));
        return numbered != null || byText.isEmpty()
                ? numbered
                : byText.get(new Key(fields.bytes(), fields.start(field), fields.end(field)));
    }

    private @Nullable T get(int number) {
        return number >= 0 && number < byNumber.size() ? byNumber.get(number) : null;
    }

    public void put(Fields fields, int field, T value) {
        int number = number(fields, field);
        if (number >= 0 && number < byNumber.size() + LARGEST_GAP && number < TraceBuilder.MAX_LOCATIONS) {
            byNumber.addAll(Collections.nCopies(Math.max(0, number + 1 - byNumber.size()), null));
            byNumber.set(number, value);
        } else {
            byte[] text = Arrays.copyOfRange(fields.bytes(), fields.start(field), fields.end(field));
            byText.put(new Key(text, 0, text.length), value);
        }
    }

    /** Defines a thing under its alias, and under its name unless that is another thing's alias. */
    public void define(Fields fields, int alias, int name, T value) {
        if (alias < 0 || get(fields, name) == null) {
            put(fields, name, value);
        }
        if (alias >= 0) {
            put(fields, alias, value);
        }
    }

    /** The field as a number, if that is its only spelling; else negative. */
    public static int number(Fields fields, int field) {
        byte[] bytes = fields.bytes();
        int from = fields.start(field);
        int to = fields.end(field);
        if (from == to || to - from > 9 || bytes[from] == '0' && to - from > 1) {
            return -1;
        }
        int number = 0;
        for (int at = from; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = 10 * number + digit;
        }
        return number;
    }
}
