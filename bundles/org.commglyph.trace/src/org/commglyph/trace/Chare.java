package org.commglyph.trace;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Stored;

/**
 * An element of a Charm++ array.
 *
 * @param type the name of its class
 */
@Stored("Chare")
public record Chare(String type, List<Integer> index) {
    public static final Chare NONE = new Chare("", List.of());

    /** Array by array, with the first index fastest. */
    public static final Comparator<Chare> BY_ARRAY = Comparator.comparing(Chare::type)
            .thenComparingInt(chare -> chare.index.size())
            .thenComparing((one, other) -> IntStream.iterate(one.index.size() - 1, axis -> axis >= 0, axis -> axis - 1)
                    .map(axis -> one.index.get(axis).compareTo(other.index.get(axis)))
                    .filter(order -> order != 0)
                    .findFirst()
                    .orElse(0));

    /** "Worker[3,1]". */
    @Override
    public String toString() {
        return index.isEmpty() ? type : type + index.toString().replace(" ", "");
    }
}
