package org.commglyph.analysis.formulas;

import java.util.function.IntUnaryOperator;
import org.commglyph.trace.store.Stored;

/**
 * One rank sends to all others, all others to one, or each to each other.
 *
 * @param root {@link #NOBODY} for all-to-all
 * @param withSelf whether the root, or in an all-to-all each rank, also sends to itself
 */
@Stored("Fan")
public record Fan(Kind kind, int root, boolean withSelf, int worldSize) implements Rooted {
    @Override
    public boolean describes(int sender, int receiver) {
        return (withSelf || sender != receiver)
                && (kind == Kind.ALL_TO_ALL || root == (kind == Kind.ONE_TO_ALL ? sender : receiver));
    }

    private int partners() {
        return withSelf ? worldSize : worldSize - 1;
    }

    @Override
    public long messages() {
        return (long) partners() * (kind == Kind.ALL_TO_ALL ? worldSize : 1);
    }

    @Override
    public Pairs pairs() {
        IntUnaryOperator one = index -> kind == Kind.ALL_TO_ALL ? index / partners() : root;
        IntUnaryOperator other = index -> (one.applyAsInt(index) + 1 + index % partners()) % worldSize;
        int count = Math.toIntExact(messages());
        return kind == Kind.ALL_TO_ONE ? new Pairs(count, other, one) : new Pairs(count, one, other);
    }

    @Override
    public String title() {
        return kind == Kind.ONE_TO_ALL ? "One to all" : kind == Kind.ALL_TO_ONE ? "All to one" : "All to all";
    }

    @Override
    public String detail(String name) {
        return root == NOBODY ? "" : "root " + name;
    }
}
