package org.commglyph.analysis.outline;

import java.util.List;
import java.util.stream.Stream;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;

/** A line of an outline. */
public sealed interface Node {
    /**
     * One place of a pattern in the program. A pattern may have several.
     *
     * @param id its number among the outline's leaves, from the top
     * @param pattern the pattern's index
     */
    @Stored("Leaf")
    record Leaf(int id, int pattern) implements Node {}

    /** A sequence that repeats. An inner loop may run a different number of times in each turn of its outer one. */
    @Stored("Loop")
    record Loop(int fewest, int most, List<Node> body) implements Node {
        /** "200" or "23–27". */
        public String count() {
            return Words.count(fewest) + (most > fewest ? "–" + Words.count(most) : "");
        }
    }

    /** How deep loops nest in it; 0 for a leaf. */
    default int height() {
        return this instanceof Loop loop
                ? 1 + loop.body.stream().mapToInt(Node::height).max().orElse(0)
                : 0;
    }

    default Stream<Leaf> leaves() {
        return this instanceof Loop loop ? loop.body.stream().flatMap(Node::leaves) : Stream.of((Leaf) this);
    }
}
