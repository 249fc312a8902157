package org.commglyph.formats.io;

import java.nio.charset.StandardCharsets;

/** Whole lines of a text file, and the one of them that is being read. Only the file's last may lack its ending. */
final class Chunk {
    final byte[] bytes;
    final int from;
    private final int length;

    /** Of the line. */
    int start;

    int end;

    /** Its number in the chunk, from 1. */
    int number;

    private int next;

    /** The lines from {@code from} up to {@code length}. */
    Chunk(byte[] bytes, int from, int length) {
        this.bytes = bytes;
        this.from = from;
        this.length = length;
        next = from;
    }

    /** Moves to the next line, and returns whether there is one. */
    boolean next() {
        if (next >= length) {
            return false;
        }
        int at = next;
        while (at < length && !isEnding(bytes[at])) {
            at++;
        }
        start = next;
        end = at;
        next = at + (at + 1 < length && bytes[at] == '\r' && bytes[at + 1] == '\n' ? 2 : 1);
        number++;
        return true;
    }

    /** Moves to just before the line that has a start and a number. */
    void rewind(int itsStart, int itsNumber) {
        next = itsStart;
        number = itsNumber - 1;
    }

    boolean isUnterminated() {
        return end == length && !text().isBlank();
    }

    String text() {
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }

    static boolean isEnding(byte character) {
        return character <= '\r' && (character == '\n' || character == '\r');
    }
}
