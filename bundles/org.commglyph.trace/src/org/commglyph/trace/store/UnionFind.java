package org.commglyph.trace.store;

import it.unimi.dsi.fastutil.ints.IntIntBiConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Disjoint sets of dense ids. A set's lowest id stands for it. */
public final class UnionFind {
    private final IntUnaryOperator parentOf;
    private final IntIntBiConsumer setParent;

    /** For as many ids as there may be events. */
    public UnionFind(int size, Scratch scratch) {
        IntColumn parents = scratch.ints(size, id -> id);
        parentOf = parents::get;
        setParent = parents::set;
    }

    /** On the heap, for few ids or a short time. */
    public UnionFind(int size) {
        int[] parents = IntStream.range(0, size).toArray();
        parentOf = id -> parents[id];
        setParent = (id, parent) -> parents[id] = parent;
    }

    public int find(int id) {
        int at = id;
        for (int parent = parentOf.applyAsInt(at); parent != at; parent = parentOf.applyAsInt(at)) {
            int grandparent = parentOf.applyAsInt(parent);
            setParent.accept(at, grandparent);
            at = grandparent;
        }
        return at;
    }

    /** Returns the id that stands for the union. */
    public int unite(int one, int other) {
        int first = find(one);
        int second = find(other);
        setParent.accept(Math.max(first, second), Math.min(first, second));
        return Math.min(first, second);
    }
}
