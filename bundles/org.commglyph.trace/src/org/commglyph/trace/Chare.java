package org.commglyph.trace;

import java.util.List;

/**
 * An element of a Charm++ array.
 *
 * @param type the name of its class
 */
public record Chare(String type, List<Integer> index) {
    public static final Chare NONE = new Chare("", List.of());

    /** "Worker[3,1]". */
    @Override
    public String toString() {
        return index.isEmpty() ? type : type + index.toString().replace(" ", "");
    }
}
