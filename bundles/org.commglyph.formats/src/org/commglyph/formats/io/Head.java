package org.commglyph.formats.io;

/** The beginning of a file after decompression, to recognise it by: as it is, and as text. */
public record Head(byte[] bytes, String text) {
    public Head(byte[] bytes) {
        this(bytes, Texts.of(bytes));
    }
}
