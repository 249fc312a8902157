package org.commglyph.formats.io;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Whole lines of a text file, with the places of the lines and perhaps of their fields. Any thread may make one.
 *
 * @param separator what the fields were split at, or {@link #UNSPLIT}
 * @param table for each line its start, its end and its number of fields, and then each field's start and end
 */
record Chunk(byte[] bytes, int length, char separator, IntArrayList table) {
    static final char UNSPLIT = 0;

    /** The entries of a line before its fields. */
    static final int HEAD = 3;

    /** The lines from {@code from} up to {@code length}. Only the file's last one may lack its ending. */
    static Chunk of(byte[] bytes, int from, int length, char separator) {
        IntArrayList table = new IntArrayList(length / 2);
        for (int start = from; start < length; ) {
            start = addLine(bytes, start, length, separator, table);
        }
        return new Chunk(bytes, length, separator, table);
    }

    /** Returns where the next line starts. */
    private static int addLine(byte[] bytes, int start, int length, char separator, IntArrayList table) {
        int end = start;
        while (end < length && !isEnding(bytes[end])) {
            end++;
        }
        int head = table.size();
        table.add(start);
        table.add(end);
        table.add(0);
        if (separator != UNSPLIT) {
            Fields.split(bytes, start, end, separator, table);
            table.set(head + 2, (table.size() - head - HEAD) / 2);
        }
        return end + (end + 1 < length && bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1);
    }

    static boolean isEnding(byte character) {
        return character <= '\r' && (character == '\n' || character == '\r');
    }
}
