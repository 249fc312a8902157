package org.commglyph.formats.io;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** The fields of a line, without a String for each. Runs of blanks separate them, and double quotes group one. */
public final class Fields {
    private static final char BLANKS = ' ';

    private final IntArrayList own = new IntArrayList();
    private byte[] bytes = {};

    /** From {@link #first} on, the start and the end of each field. */
    private int[] bounds = {};

    private int first;
    private int count;
    /** Where the bounds of the lines that are split already end. */
    private int limit;

    public void split(Lines line) {
        split(line, BLANKS);
    }

    /** Splits at every separator instead, and drops the blanks around each field. */
    public void split(Lines line, char separator) {
        bytes = line.bytes();
        Chunk chunk = line.splitAt(separator);
        if (chunk.separator() == separator) {
            bounds = chunk.table().elements();
            limit = chunk.table().size();
            first = line.entry() + Chunk.HEAD;
            count = bounds[first - 1];
        } else {
            own.clear();
            split(bytes, line.start(), line.end(), separator, own);
            bounds = own.elements();
            limit = 0;
            first = 0;
            count = own.size() / 2;
        }
    }

    /** Becomes the line after another's, which may be this. Returns false if that is not split yet. */
    public boolean follow(Fields before) {
        int next = before.first + 2 * before.count + Chunk.HEAD;
        if (next > before.limit) {
            return false;
        }
        bytes = before.bytes;
        bounds = before.bounds;
        limit = before.limit;
        first = next;
        count = bounds[next - 1];
        return true;
    }

    /** Appends the start and the end of each field. */
    static void split(byte[] bytes, int from, int to, char separator, IntArrayList bounds) {
        if (separator == BLANKS) {
            splitAtBlanks(bytes, from, to, bounds);
            return;
        }
        for (int start = from, at = from; at <= to; at++) {
            if (at == to || bytes[at] == separator) {
                int end = at;
                while (start < end && isBlank(bytes[start])) {
                    start++;
                }
                while (start < end && isBlank(bytes[end - 1])) {
                    end--;
                }
                bounds.add(start);
                bounds.add(end);
                start = at + 1;
            }
        }
    }

    private static void splitAtBlanks(byte[] bytes, int from, int to, IntArrayList bounds) {
        for (int at = from; at < to; at++) {
            if (!isBlank(bytes[at])) {
                boolean quoted = bytes[at] == '"';
                bounds.add(quoted ? ++at : at);
                while (at < to && (quoted ? bytes[at] != '"' : !isBlank(bytes[at]))) {
                    at++;
                }
                bounds.add(at);
            }
        }
    }

    private static boolean isBlank(byte character) {
        return character == ' ' || character == '\t';
    }

    public int count() {
        return count;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** A field that the line lacks is empty. */
    public int start(int field) {
        return field < 0 || field >= count ? 0 : bounds[first + 2 * field];
    }

    public int end(int field) {
        return field < 0 || field >= count ? 0 : bounds[first + 2 * field + 1];
    }

    public boolean startsWith(int field, char character) {
        return start(field) < end(field) && bytes[start(field)] == character;
    }

    public String text(int field) {
        return Texts.name(bytes, start(field), end(field));
    }

    /** See {@link Texts#integer}. */
    public long integer(int field) {
        return Texts.integer(bytes, start(field), end(field));
    }

    /** See {@link Texts#scaled}. */
    public long scaled(int field, int shift) {
        return Texts.scaled(bytes, start(field), end(field), shift);
    }
}
