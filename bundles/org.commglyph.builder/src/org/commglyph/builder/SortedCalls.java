package org.commglyph.builder;

import java.util.function.IntUnaryOperator;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Scratch;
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
    void writeTo(StoreWriter store) {
        store.ints("locations.firstCall", firsts);

        store.ints("calls.path", paths);
        store.ints("calls.parent", parents);
        store.ints("calls.chare", chares);
    }

    /** {@code edition} is what the columns' names begin with. */
    void writeTimes(StoreWriter store, String edition) {
        store.longs(edition + "calls.start", starts);
        store.longs(edition + "calls.end", ends);
    }

    SortedCalls corrected(Correction correction, IntUnaryOperator rankOfLocation, Scratch scratch) {
        LongColumn newStarts = scratch.longs(starts.size());
        LongColumn newEnds = scratch.longs(ends.size());
        for (int location = 0; location + 1 < firsts.size(); location++) {
            int rank = rankOfLocation.applyAsInt(location);
            for (int call = firsts.get(location), end = firsts.get(location + 1); call < end; call++) {
                newStarts.set(call, correction.apply(rank, starts.get(call)));
                newEnds.set(call, correction.apply(rank, ends.get(call)));
            }
        }
        return new SortedCalls(firsts, newStarts, newEnds, paths, parents, chares, ids);
    }
}
