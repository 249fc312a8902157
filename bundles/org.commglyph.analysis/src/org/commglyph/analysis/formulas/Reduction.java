package org.commglyph.analysis.formulas;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;

/**
 * A runtime's reduction: each processor sends to its parent, and the root to the target. The tree follows the machine's
 * nodes, and so is listed.
 *
 * @param rootName such as "PE 0"
 * @param edges each a sender and a receiver as {@link PairIds#pack} joins them, ascending
 */
@Stored("Reduction")
public record Reduction(int root, String rootName, int processors, List<Long> edges) implements Rooted {
    public static Reduction of(Pairs pairs, int root, String rootName) {
        BitSet processors = pairs.ranks(pairs::sender);
        processors.set(root);
        return new Reduction(
                root,
                rootName,
                processors.cardinality(),
                IntStream.range(0, pairs.size())
                        .filter(index -> !pairs.repeats(index))
                        .mapToObj(index -> PairIds.pack(pairs.sender(index), pairs.receiver(index)))
                        .toList());
    }

    @Override
    public boolean describes(int sender, int receiver) {
        return Collections.binarySearch(edges, PairIds.pack(sender, receiver)) >= 0;
    }

    @Override
    public long messages() {
        return edges.size();
    }

    @Override
    public Pairs pairs() {
        return new Pairs(
                edges.size(),
                index -> PairIds.first(edges.get(index)),
                index -> edges.get(index).intValue());
    }

    @Override
    public Kind kind() {
        return Kind.ALL_TO_ONE;
    }

    @Override
    public String title() {
        return "Reduction";
    }

    @Override
    public String detail(String name) {
        return Formula.join("root " + name, Words.count(processors, "processor"));
    }

    @Override
    public String detail() {
        return detail(rootName);
    }
}
