package org.commglyph.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.commglyph.testing.Sandbox;
import org.commglyph.trace.store.Digraph;

class DigraphTest {
    @Property(tries = 100, seed = "1")
    void componentsAreTheMutuallyReachableNodesInTopologicalOrder(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        int nodes = 1 + random.nextInt(20);
        boolean[][] reaches = new boolean[nodes][nodes];
        try (Sandbox sandbox = new Sandbox()) {
            Digraph graph = new Digraph(nodes, sandbox.scratch());
            for (int edge = random.nextInt(2 * nodes); edge > 0; edge--) {
                int from = random.nextInt(nodes);
                int to = random.nextInt(nodes);
                graph.link(from, to);
                reaches[from][to] = true;
            }
            for (int step = 0; step < nodes * nodes * nodes; step++) {
                int via = step / nodes / nodes;
                reaches[step / nodes % nodes][step % nodes] |=
                        reaches[step / nodes % nodes][via] && reaches[via][step % nodes];
            }
            Digraph.Components components = graph.components();
            for (int one = 0; one < nodes; one++) {
                for (int other = 0; other < nodes; other++) {
                    assertEquals(
                            one == other || reaches[one][other] && reaches[other][one],
                            components.of(one) == components.of(other));
                    assertTrue(!reaches[one][other] || components.of(one) <= components.of(other));
                }
            }
        }
    }
}
