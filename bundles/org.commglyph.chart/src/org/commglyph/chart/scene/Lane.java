package org.commglyph.chart.scene;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Trace;

/**
 * A row of an expanded rank: one thread's calls at one depth.
 *
 * @param depth from 1
 */
public record Lane(int location, int depth) {
    /** Deeper calls show in the rank's own row only. */
    private static final int DEEPEST = 40;

    static List<Lane> of(Trace trace, int rank) {
        Calls calls = trace.calls();
        List<Lane> lanes = new ArrayList<>();
        for (int location = trace.locations().first(rank);
                location < trace.locations().first(rank + 1);
                location++) {
            BitSet paths = new BitSet();
            IntStream.range(calls.first(location), calls.first(location + 1))
                    .forEach(call -> paths.set(calls.path(call)));
            int deepest = Math.min(
                    DEEPEST,
                    paths.stream().map(trace.definitions()::depthOf).max().orElse(0));
            for (int depth = 1; depth <= deepest; depth++) {
                lanes.add(new Lane(location, depth));
            }
        }
        return lanes;
    }

    /**
     * The beginning of a call's path that ends in this lane; the empty path if the call is not so deep, or elsewhere.
     */
    public int pathOf(Trace trace, int call) {
        Definitions definitions = trace.definitions();
        int path = call < trace.calls().first(location) || call >= trace.calls().first(location + 1)
                ? Definitions.NONE
                : trace.calls().path(call);
        int excess = definitions.depthOf(path) - depth;
        for (int up = 0; up < excess; up++) {
            path = definitions.parent(path);
        }
        return excess < 0 ? Definitions.NONE : path;
    }

    /** The call or its ancestor with a path; none for a caller that the tracer only found by unwinding. */
    public static int callOn(int path, Calls calls, int call) {
        int up = call;
        while (up != Calls.NONE && calls.path(up) != path) {
            up = calls.parent(up);
        }
        return up;
    }
}
