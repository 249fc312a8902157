package org.commglyph.trace.store;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.function.IntConsumer;

/** A directed graph on dense ids, and its strongly connected components. */
public final class Digraph {
    private final int nodes;
    private final Scratch scratch;
    private final LongOpenHashSet known = new LongOpenHashSet();
    private final IntColumn sources;
    private final IntColumn targets;

    public Digraph(int nodes, Scratch scratch) {
        this.nodes = nodes;
        this.scratch = scratch;
        sources = scratch.ints();
        targets = scratch.ints();
    }

    public void link(int source, int target) {
        if (source != target && known.add(PairIds.pack(source, target))) {
            sources.add(source);
            targets.add(target);
        }
    }

    /**
     * A graph's strongly connected components, numbered so that no edge leads to a lower number.
     *
     * @param edges the edges that leave each component
     * @param targets the component that each edge leads to
     */
    public record Components(IntColumn ofNode, Buckets edges, IntColumn targets) {
        public int count() {
            return edges.keys();
        }

        public int of(int node) {
            return ofNode.get(node);
        }

        public void forEachSuccessor(int component, IntConsumer action) {
            for (int place = edges.start(component); place < edges.end(component); place++) {
                action.accept(targets.get(edges.item(place)));
            }
        }
    }

    /** Kosaraju's algorithm, with stacks of its own. */
    public Components components() {
        IntColumn finished = finishingOrder();
        Buckets incoming = Buckets.sort(targets.size(), nodes, targets::get, scratch);
        IntColumn component = scratch.ints(nodes, node -> -1);
        IntColumn stack = scratch.ints(nodes);
        int count = 0;
        for (int place = nodes - 1; place >= 0; place--) {
            int root = finished.get(place);
            if (component.get(root) >= 0) {
                continue;
            }
            component.set(root, count);
            stack.set(0, root);
            for (int depth = 1; depth > 0; ) {
                int node = stack.get(--depth);
                for (int edge = incoming.start(node); edge < incoming.end(node); edge++) {
                    int source = sources.get(incoming.item(edge));
                    if (component.get(source) < 0) {
                        component.set(source, count);
                        stack.set(depth++, source);
                    }
                }
            }
            count++;
        }
        IntColumn ends = scratch.ints(targets.size(), edge -> component.get(targets.get(edge)));
        Buckets leaving = Buckets.sort(
                sources.size(),
                count,
                edge -> {
                    int from = component.get(sources.get(edge));
                    return from == ends.get(edge) ? -1 : from;
                },
                scratch);
        return new Components(component, leaving, ends);
    }

    private IntColumn finishingOrder() {
        Buckets outgoing = Buckets.sort(sources.size(), nodes, sources::get, scratch);
        IntColumn finished = scratch.ints();
        IntColumn nextEdge = scratch.ints(nodes, node -> -1);
        IntColumn stack = scratch.ints(nodes);
        for (int root = nodes - 1; root >= 0; root--) {
            int depth = 0;
            if (nextEdge.get(root) < 0) {
                nextEdge.set(root, outgoing.start(root));
                stack.set(depth++, root);
            }
            while (depth > 0) {
                int node = stack.get(depth - 1);
                if (nextEdge.get(node) == outgoing.end(node)) {
                    finished.add(node);
                    depth--;
                    continue;
                }
                int target = targets.get(outgoing.item(nextEdge.increase(node, 1) - 1));
                if (nextEdge.get(target) < 0) {
                    nextEdge.set(target, outgoing.start(target));
                    stack.set(depth++, target);
                }
            }
        }
        return finished;
    }
}
