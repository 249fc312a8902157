package org.commglyph.builder;

import java.util.function.IntUnaryOperator;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.Sink;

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
        block.column("locations.firstCall", firsts);
        block.column("calls.path", paths);
        block.column("calls.up", ups);
        block.column("calls.chare", chares);
        writeTimes(block);
    }

    void writeTimes(Sink store) {
        store.column("calls.start", starts);
        store.column("calls.end", ends);
        SubtotalLog subtotals = new SubtotalLog(scratch);
        for (int location = 0; location + 1 < firsts.size(); location++) {
            subtotals.sumUp(this, location);
        }
        subtotals.table().writeTo(store.within("subtotals."));
    }
}
