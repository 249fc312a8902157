package org.commglyph.trace.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.commglyph.trace.text.Words;

/** How much a column holds, whose indices are ints. */
public final class Capacity {
    /** A whole number of pages. */
    static final int VALUES = Integer.MAX_VALUE - Page.LAST;

    /** A trace has too many of something. Its cause says so in words for the user. */
    public static final class ExceededException extends UncheckedIOException {
        private static final long serialVersionUID = 1;

        private ExceededException(String message) {
            super(message, new IOException(message));
        }
    }

    private Capacity() {}

    /** The size of a column with some fields for each of {@code count} things. Refuses more than it can hold. */
    public static int of(long count, int fields, String thing) {
        if (count > VALUES / fields) {
            throw new ExceededException("more than " + Words.count(VALUES / fields, thing)
                    + ", which is the limit; 'commglyph export' can cut out some ranks or a window");
        }
        return (int) count * fields;
    }
}
