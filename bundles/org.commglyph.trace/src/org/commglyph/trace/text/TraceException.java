package org.commglyph.trace.text;

import java.io.IOException;

/** An input that cannot be used. The message is one line: file, position and cause. */
public final class TraceException extends IOException {
    private static final long serialVersionUID = 1;

    public TraceException(Object place, String cause) {
        super(Words.printable(place + ": " + cause));
    }
}
