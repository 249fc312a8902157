package org.commglyph.analysis.patterns;

import java.util.List;
import java.util.stream.IntStream;

/**
 * An occurrence that is not yet stored.
 *
 * @param parts those of a composite are in the order of its formula's
 */
record Finding(Formula formula, List<Part> parts) {
    static Finding of(Part part) {
        return new Finding(part.fit().formula(), List.of(part));
    }

    int[] messages() {
        return parts.size() == 1
                ? parts.get(0).messages()
                : parts.stream()
                        .flatMapToInt(part -> IntStream.of(part.messages()))
                        .toArray();
    }

    int size() {
        return parts.stream().mapToInt(part -> part.messages().length).sum();
    }

    int exceptions() {
        return parts.stream().mapToInt(part -> part.fit().exceptions()).sum();
    }
}
