package org.commglyph.trace.build;

import java.io.IOException;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.StoreWriter;

/**
 * Calls location after location, as the store has them.
 *
 * @param firsts where each location's calls begin, and after the last location their number
 * @param ids for a call as it was read, its place here
 */
record SortedCalls(
        IntColumn firsts,
        LongColumn starts,
        LongColumn ends,
        IntColumn paths,
        IntColumn parents,
        IntColumn chares,
        IntUnaryOperator ids) {
    void writeTo(StoreWriter store) throws IOException {
        store.ints("locations.firstCall", firsts);
        store.longs("calls.start", starts);
        store.longs("calls.end", ends);
        store.ints("calls.path", paths);
        store.ints("calls.parent", parents);
        store.ints("calls.chare", chares);
    }
}
