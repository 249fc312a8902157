package org.commglyph.analysis.formulas;

import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.trace.store.Stored;
import org.commglyph.trace.text.Words;

/**
 * A shift among the ranks of a lattice. The others are idle.
 *
 * @param onlySenders whether ranks outside the lattice receive all the same, as when a coarse level hands its data back
 */
@Stored("Restricted")
public record Restricted(Shift whole, Lattice ranks, boolean onlySenders) implements Direct {
    @Override
    public Optional<Shift> shift() {
        return Optional.of(whole);
    }

    @Override
    public boolean describes(int sender, int receiver) {
        return whole.describes(sender, receiver) && ranks.contains(sender) && (onlySenders || ranks.contains(receiver));
    }

    @Override
    public boolean wraps(int sender, int receiver) {
        return whole.wraps(sender, receiver);
    }

    private int[] senders() {
        return IntStream.range(0, ranks.size())
                .map(ranks::rank)
                .filter(rank -> whole.target(rank) != NOBODY && describes(rank, whole.target(rank)))
                .toArray();
    }

    @Override
    public long messages() {
        return senders().length;
    }

    @Override
    public Pairs pairs() {
        int[] senders = senders();
        return new Pairs(senders.length, index -> senders[index], index -> whole.target(senders[index]));
    }

    @Override
    public Kind kind() {
        return whole.kind();
    }

    @Override
    public String title() {
        return whole.title();
    }

    @Override
    public String detail() {
        return Formula.join(whole.detail(), (onlySenders ? "from " : "") + Words.count(ranks.size(), "rank"));
    }
}
