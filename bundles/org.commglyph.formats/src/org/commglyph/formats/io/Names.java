package org.commglyph.formats.io;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jdt.annotation.Nullable;

/** Looks things up by the text of a field. Small numbers, the usual aliases, need no String. */
public final class Names<T> {
    private final Int2ObjectOpenHashMap<T> byNumber = new Int2ObjectOpenHashMap<>();
    private final Map<String, T> byText = new HashMap<>();

    public @Nullable T get(Fields fields, int field) {
        int number = number(fields, field);
        return number >= 0 ? byNumber.get(number) : byText.get(fields.text(field));
    }

    public void put(Fields fields, int field, T value) {
        int number = number(fields, field);
        if (number >= 0) {
            byNumber.put(number, value);
        } else {
            byText.put(fields.text(field), value);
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
    private static int number(Fields fields, int field) {
        long number = fields.integer(field);
        boolean padded = fields.end(field) - fields.start(field) > 1
                && (fields.startsWith(field, '0') || fields.startsWith(field, '-'));
        return number < 0 || number > Integer.MAX_VALUE || padded ? -1 : (int) number;
    }
}
