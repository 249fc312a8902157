package org.commglyph.analysis.steps;

import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;

/** Disjoint sets of dense ids. A set's lowest id stands for it. */
final class UnionFind {
    private final IntColumn parents;

    UnionFind(int size, Scratch scratch) {
        parents = scratch.ints(size, id -> id);
    }

    int find(int id) {
        int at = id;
        while (parents.get(at) != at) {
            parents.set(at, parents.get(parents.get(at)));
            at = parents.get(at);
        }
        return at;
    }

    /** Returns the id that stands for the union. */
    int unite(int one, int other) {
        int first = find(one);
        int second = find(other);
        parents.set(Math.max(first, second), Math.min(first, second));
        return Math.min(first, second);
    }
}
