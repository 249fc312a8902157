package org.commglyph.display.figure;

import java.util.List;
import java.util.function.Supplier;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Span;
import org.commglyph.display.table.Link;

/** Blocks between two axes. Bars, stacks, whiskers, points and cells are all blocks. */
public record Figure(Axis x, Axis y, List<Figure.Block> blocks, List<Key> legend) {
    /**
     * One with no width or no height is a line, and one with neither a point. A later one lies over an earlier.
     *
     * @param label what is written on it if there is room
     * @param tip its exact numbers
     */
    public record Block(Span x, Span y, int colour, String label, Supplier<String> tip, Supplier<Link> link) {
        /** The colour of a block that is only its label. */
        public static final int CLEAR = 0;

        public Block(Span x, Span y, int colour, Supplier<String> tip, Supplier<Link> link) {
            this(x, y, colour, "", tip, link);
        }
    }
}
