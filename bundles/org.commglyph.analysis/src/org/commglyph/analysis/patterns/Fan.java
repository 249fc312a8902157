package org.commglyph.analysis.patterns;

import java.util.function.IntUnaryOperator;

/**
 * One rank sends to all others, all others to one, or each to each other.
 *
 * @param root {@link #NOBODY} for all-to-all
 */
public record Fan(Kind kind, int root, int worldSize) implements Direct {
    @Override
    public boolean describes(int sender, int receiver) {
        return sender != receiver && (kind == Kind.ALL_TO_ALL || root == (kind == Kind.ONE_TO_ALL ? sender : receiver));
    }

    @Override
    public long messages() {
        return (worldSize - 1L) * (kind == Kind.ALL_TO_ALL ? worldSize : 1);
    }

    @Override
    public Pairs pairs() {
        IntUnaryOperator one = index -> kind == Kind.ALL_TO_ALL ? index / (worldSize - 1) : root;
        IntUnaryOperator other = index -> (one.applyAsInt(index) + 1 + index % (worldSize - 1)) % worldSize;
        int count = Math.toIntExact(messages());
        return kind == Kind.ALL_TO_ONE ? new Pairs(count, other, one) : new Pairs(count, one, other);
    }

    @Override
    public String title() {
        return kind == Kind.ONE_TO_ALL ? "One to all" : kind == Kind.ALL_TO_ONE ? "All to one" : "All to all";
    }

    @Override
    public String detail() {
        return root == NOBODY ? "" : "root " + root;
    }
}
