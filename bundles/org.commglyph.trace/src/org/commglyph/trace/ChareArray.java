package org.commglyph.trace;

import org.commglyph.trace.store.Stored;

/** In a trace whose ranks are chares: an array's elements, which are the ranks from {@code first} up to {@code end}. */
@Stored("ChareArray")
public record ChareArray(String name, int first, int end) {
    public boolean contains(int rank) {
        return rank >= first && rank < end;
    }
}
