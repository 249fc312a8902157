package org.commglyph.analysis.profile;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Consumer;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Locations;

/**
 * Goes through the calls of a scope's ranks in batches, each call after the one around it and cut to the window. The
 * time outside calls is a call around all of a thread's, {@link Calls#NONE}. One thread uses it.
 */
final class CallWalk {
    /** A batch fits the processor's first cache. */
    private static final int BATCH = 512;

    /** The batch: so many calls from {@code first} on. A path is {@link Scope#OUT} if its call does not pass. */
    int first;

    int size;
    final long[] starts = new long[BATCH];
    final long[] ends = new long[BATCH];
    final int[] paths = new int[BATCH];
    final int[] outerPaths = new int[BATCH];

    private final int[] parents = new int[BATCH];
    private final Scope scope;
    private final Calls calls;
    private final Consumer<CallWalk> sink;

    CallWalk(Scope scope, Consumer<CallWalk> sink) {
        this.scope = scope;
        this.sink = sink;
        calls = scope.trace().calls();
    }

    void walk(int rank) {
        Locations locations = scope.trace().locations();
        for (int location = locations.first(rank); location < locations.first(rank + 1); location++) {
            if (calls.first(location) < calls.first(location + 1)) {
                walkThread(location, locations.isLane(location) ? Scope.OUT : scope.pathOf(Calls.NONE));
            }
        }
    }

    private void walkThread(int location, int outside) {
        int last = calls.first(location + 1) - 1;
        while (calls.parent(last) != Calls.NONE) {
            last = calls.parent(last);
        }
        starts[0] = Math.max(scope.from(), calls.start(calls.first(location)));
        ends[0] = Math.min(scope.to(), calls.end(last));
        if (starts[0] <= ends[0]) {
            first = Calls.NONE;
            size = 1;
            paths[0] = outside;
            outerPaths[0] = Scope.OUT;
            sink.accept(this);
            int within = calls.firstFrom(location, scope.from());
            IntArrayList open = new IntArrayList();
            for (int call = within == calls.first(location) ? Calls.NONE : calls.around(within - 1, scope.from());
                    call != Calls.NONE;
                    call = calls.parent(call)) {
                open.add(call);
            }
            while (!open.isEmpty()) {
                hand(open.popInt(), 1, outside);
            }
            for (int call = within, end = calls.firstFrom(location, scope.to() + 1); call < end; call += BATCH) {
                hand(call, Math.min(BATCH, end - call), outside);
            }
        }
    }

    private void hand(int from, int count, int outside) {
        first = from;
        size = count;
        calls.copy(from, count, starts, ends, paths, parents);
        starts[0] = Math.max(scope.from(), starts[0]);
        long to = scope.to();
        for (int at = 0; at < count; at++) {
            int parent = parents[at];
            ends[at] = Math.min(to, ends[at]);
            paths[at] = scope.pathOf(from + at, paths[at]);
            outerPaths[at] =
                    parent >= from ? paths[parent - from] : parent == Calls.NONE ? outside : scope.pathOf(parent);
        }
        sink.accept(this);
    }
}
