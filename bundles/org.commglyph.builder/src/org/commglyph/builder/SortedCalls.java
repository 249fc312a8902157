package org.commglyph.builder;

import java.util.function.IntUnaryOperator;
import org.commglyph.trace.SubtotalLog;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sink;
import org.commglyph.trace.store.Table;

/**
 * Calls location after location, as the store has them.
 *
 * @param firsts where each location's calls begin, and after the last location their number
 * @param ups how many calls before each the one around it is; 0 if there is none
 * @param ids for a call as it was read, its place here
 */
record SortedCalls(
        IntColumn firsts,
        LongColumn starts,
        LongColumn ends,
        IntColumn paths,
        IntColumn ups,
        IntColumn chares,
        IntUnaryOperator ids,
        Scratch scratch) {
    void writeTo(Sink block) {
        Table table = new Table()
                .with("locations.firstCall", firsts)
                .with("calls.start", starts)
                .with("calls.end", ends)
                .with("calls.path", paths)
                .with("calls.up", ups)
                .with("calls.chare", chares);
        table.writeTo(block);
        SubtotalLog.of(table, scratch).writeTo(block.within("subtotals."));
    }
}
