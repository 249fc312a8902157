package org.commglyph.analysis;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.outline.LoopFinder;
import org.commglyph.analysis.outline.Node;
import org.commglyph.testing.Describe;
import org.junit.jupiter.api.Test;

class LoopFinderTest {
    private static String outline(String letters) {
        return Describe.outline(new LoopFinder(letters.chars().toArray()).nodes(), Character::toString);
    }

    @Test
    void loopsNestAndKeepTheirPrologueAndEpilogue() {
        assertEquals("", outline(""));
        assertEquals("a; b; c", outline("abc"));
        assertEquals("x; 200 × [a; 3 × [b; c]; d]; y", outline("x" + "abcbcbcd".repeat(200) + "y"));
        assertEquals("5 × [10 × [a; b]; c]", outline(("ab".repeat(10) + "c").repeat(5)));
    }

    @Test
    void aBodyThatEndsAsItBeginsIsNotCutThere() {
        assertEquals("4 × [a; b; a]", outline("aba".repeat(4)));
    }

    @Test
    void anInnerLoopMayRunADifferentNumberOfTimesInEachTurn() {
        String steps = IntStream.of(23, 27, 25, 24, 26)
                .mapToObj(count -> "s" + "ab".repeat(count) + "e")
                .collect(Collectors.joining());
        assertEquals("5 × [s; 23–27 × [a; b]; e]", outline(steps));
    }

    @Test
    void theOutlineMatchesItsSequenceAndEachPlaceHasItsLeaf() {
        Random random = new Random(1);
        for (int trial = 0; trial < 400; trial++) {
            String letters = program(random, 3);
            LoopFinder found = new LoopFinder(letters.chars().toArray());
            assertTrue(letters.matches(expression(found.nodes())), letters + " as " + expression(found.nodes()));
            List<Node.Leaf> leaves =
                    found.nodes().stream().flatMap(Node::leaves).toList();
            assertArrayEquals(
                    letters.chars().toArray(),
                    IntStream.range(0, letters.length())
                            .map(place -> leaves.get(found.leafAt(place)).pattern())
                            .toArray());
        }
    }

    private static String program(Random random, int depth) {
        return IntStream.range(0, 1 + random.nextInt(3))
                .mapToObj(line -> depth == 0 || random.nextBoolean()
                        ? Character.toString('a' + random.nextInt(4))
                        : program(random, depth - 1).repeat(1 + random.nextInt(4)))
                .collect(Collectors.joining());
    }

    private static String expression(List<Node> nodes) {
        return nodes.stream()
                .map(node -> node instanceof Node.Loop loop
                        ? "(?:" + expression(loop.body()) + "){" + loop.fewest() + "," + loop.most() + "}"
                        : Character.toString(((Node.Leaf) node).pattern()))
                .collect(Collectors.joining());
    }
}
