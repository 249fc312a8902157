package org.commglyph.analysis.formulas;

import java.util.function.IntUnaryOperator;
import org.commglyph.trace.store.Stored;

/** Each rank but the root sends to its parent, or is sent to by it. Places count from the root, and wrap around. */
@Stored("Tree")
public record Tree(Branching branching, int root, boolean towardsRoot, int worldSize) implements Rooted {
    /** How a place gives its parent's. */
    @Stored("Branching")
    public enum Branching {
        /** Binomial: the lowest bit is cleared. */
        LOWEST_BIT,
        /** Binomial: the highest bit is cleared. */
        HIGHEST_BIT,
        /** Binary, numbered as a heap. */
        HEAP
    }

    private int parent(int rank) {
        int place = Math.floorMod(rank - root, worldSize);
        int above =
                switch (branching) {
                    case LOWEST_BIT -> place & place - 1;
                    case HIGHEST_BIT -> place - Integer.highestOneBit(place);
                    case HEAP -> (place - 1) / 2;
                };
        return place == 0 ? NOBODY : (root + above) % worldSize;
    }

    @Override
    public boolean describes(int sender, int receiver) {
        return towardsRoot ? parent(sender) == receiver : parent(receiver) == sender;
    }

    @Override
    public long messages() {
        return worldSize - 1L;
    }

    @Override
    public Pairs pairs() {
        IntUnaryOperator child = index -> (root + 1 + index) % worldSize;
        IntUnaryOperator parent = child.andThen(this::parent);
        return towardsRoot ? new Pairs(worldSize - 1, child, parent) : new Pairs(worldSize - 1, parent, child);
    }

    @Override
    public Kind kind() {
        return Kind.TREE;
    }

    @Override
    public String title() {
        return branching == Branching.HEAP ? "Binary tree" : "Binomial tree";
    }

    @Override
    public String detail(String name) {
        return (towardsRoot ? "to root " : "from root ") + name;
    }
}
