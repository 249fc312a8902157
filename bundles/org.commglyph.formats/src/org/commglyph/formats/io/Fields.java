package org.commglyph.formats.io;

import java.util.Arrays;

/** The fields of a line, without a String for each. Runs of blanks separate them, and double quotes group one. */
public final class Fields {
    public static final char BLANKS = ' ';

    private byte[] bytes = {};

    /** The start and the end of each field. */
    private int[] bounds = new int[32];

    private int count;

    public void split(Lines line) {
        split(line.chunk(), BLANKS);
    }

    /** Another separator than {@link #BLANKS} splits wherever it is, and the blanks around each field are dropped. */
    void split(Chunk line, char separator) {
        bytes = line.bytes;
        count = 0;
        int from = line.start;
        int to = line.end;
        if (separator == BLANKS) {
            splitAtBlanks(from, to);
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
                add(start, end);
                start = at + 1;
            }
        }
    }

    private void add(int start, int end) {
        bounds = 2 * count < bounds.length ? bounds : Arrays.copyOf(bounds, 2 * bounds.length);
        bounds[2 * count] = start;
        bounds[2 * count++ + 1] = end;
    }

    private void splitAtBlanks(int from, int to) {
        for (int at = from; at < to; at++) {
            if (!isBlank(bytes[at])) {
                boolean quoted = bytes[at] == '"';
                int start = quoted ? ++at : at;
                while (at < to && (quoted ? bytes[at] != '"' : !isBlank(bytes[at]))) {
                    at++;
                }
                add(start, at);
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
        return field < 0 || field >= count ? 0 : bounds[2 * field];
    }

    public int end(int field) {
        return field < 0 || field >= count ? 0 : bounds[2 * field + 1];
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
