package org.commglyph.analysis.profile;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Locations;
import org.commglyph.trace.Subtotals;

/**
 * Goes through the calls of a scope's ranks in batches, each call after the one around it and cut to the window. The
 * time outside calls is a call around all of a thread's, {@link Calls#NONE}. One thread uses it.
 */
final class CallWalk {
    private static final int BATCH = Subtotals.BATCH;

    /** May take a batch by its subtotals. The batch's paths are then those of the rows from {@code firstRow} on. */
    interface Shortcut {
        /** Returns false if it needs the single calls. */
        boolean take(CallWalk batch, int firstRow);
    }

    /** The batch: so many calls from {@code first} on. A path is {@link Scope#OUT} if its call does not pass. */
    int first;

    int size;
    /** Of the batch's thread. */
    Stretch stretch = new Stretch(0, 0, 0, 0);

    final long[] starts = new long[BATCH];
    final long[] ends = new long[BATCH];
    final int[] paths = new int[BATCH];
    final int[] outerPaths = new int[BATCH];

    private final int[] parents = new int[BATCH];
    private final Scope scope;
    private final Calls calls;
    private final IntFunction<Stretch> stretches;
    private final Consumer<CallWalk> sink;
    private final Shortcut shortcut;
    private final Subtotals subtotals;

    CallWalk(Scope scope, IntFunction<Stretch> stretches, Consumer<CallWalk> sink, Shortcut shortcut) {
        this.stretches = stretches;
        this.scope = scope;
        this.sink = sink;
        this.shortcut = shortcut;
        subtotals = scope.trace().subtotals();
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
        stretch = stretches.apply(location);
        long to = Math.min(stretch.to(), calls.lastEnd(location));
        long from = Math.max(stretch.from(), calls.start(calls.first(location)));
        if (from <= to) {
            handOne(Calls.NONE, from, to, Scope.OUT, outside);
            IntArrayList open = new IntArrayList();
            for (int call = stretch.firstCall() == calls.first(location)
                            ? Calls.NONE
                            : calls.around(stretch.firstCall() - 1, from);
                    call != Calls.NONE;
                    call = calls.parent(call)) {
                open.add(call);
            }
            for (int outer = outside; !open.isEmpty(); outer = paths[0]) {
                int call = open.popInt();
                handOne(call, from, Math.min(to, calls.end(call)), outer, scope.pathOf(call));
            }
            walkBatches(location, from, to, outside);
        }
    }

    private void walkBatches(int location, long from, long to, int outside) {
        int origin = calls.first(location);
        int row = subtotals.first(location);
        int endRow = scope.sievesMessages() ? row : subtotals.first(location + 1);
        int count;
        for (first = stretch.firstCall(); first < stretch.endCall(); first += count) {
            int batch = (first - origin) / BATCH;
            int whole = Math.min(BATCH, calls.first(location + 1) - origin - batch * BATCH);
            count = Math.min(origin + batch * BATCH + whole, stretch.endCall()) - first;
            row = subtotals.firstOfBatch(row, endRow, batch);
            size = subtotals.firstOfBatch(row, endRow, batch + 1) - row;
            boolean isInside = count == whole && size > 0 && calls.start(first) >= from && subtotals.end(row) <= to;
            if (!isInside || !handRows(row, outside)) {
                size = count;
                calls.copy(first, size, starts, ends, paths, parents);
                cut(from, to, outside);
                sink.accept(this);
            }
        }
    }

    private boolean handRows(int firstRow, int outside) {
        for (int at = 0; at < size; at++) {
            int outer = subtotals.outerPath(firstRow + at);
            paths[at] = scope.passing(subtotals.path(firstRow + at));
            outerPaths[at] = outer == Subtotals.OUTERMOST ? outside : scope.passing(outer);
        }
        return shortcut.take(this, firstRow);
    }

    private void handOne(int call, long start, long end, int outerPath, int path) {
        first = call;
        size = 1;
        starts[0] = start;
        ends[0] = end;
        paths[0] = path;
        outerPaths[0] = outerPath;
        sink.accept(this);
    }

    private void cut(long from, long to, int outside) {
        for (int at = 0; at < size; at++) {
            int parent = parents[at];
            starts[at] = Math.max(from, starts[at]);
            ends[at] = Math.max(from, Math.min(to, ends[at]));
            paths[at] = scope.pathOf(first + at, paths[at]);
            outerPaths[at] =
                    parent >= first ? paths[parent - first] : parent == Calls.NONE ? outside : scope.pathOf(parent);
        }
    }
}
