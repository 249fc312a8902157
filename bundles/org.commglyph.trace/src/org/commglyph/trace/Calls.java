package org.commglyph.trace;

import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.Sections;

/** The intervals of a trace, location after location, each location's in the order of entry. They nest properly. */
public final class Calls {
    public static final int NONE = -1;

    private final IntColumn firstOfLocation;
    private final LongColumn starts;
    private final LongColumn ends;
    private final IntColumn paths;
    /** How many calls before each the one around it is; 0 if there is none. */
    private final IntColumn ups;
    /** Empty in a trace without chares. */
    private final IntColumn chares;

    private final IntColumn unclosed;

    Calls(Sections store) {
        unclosed = store.ints("locations.unclosed");
        firstOfLocation = store.ints("locations.firstCall");
        starts = store.longs("calls.start");
        ends = store.longs("calls.end");
        paths = store.ints("calls.path");
        ups = store.ints("calls.up");
        chares = store.ints("calls.chare");
    }

    public int count() {
        return paths.size();
    }

    /** A location's calls run from its first up to the first of the next location. */
    public int first(int location) {
        return firstOfLocation.get(location);
    }

    public int location(int call) {
        return firstOfLocation.firstAtLeast(0, firstOfLocation.size(), call + 1) - 1;
    }

    public long start(int call) {
        return starts.get(call);
    }

    public long end(int call) {
        return ends.get(call);
    }

    /** The call's path in {@link Definitions}; the empty path for {@link #NONE}. */
    public int path(int call) {
        return call == NONE ? Definitions.NONE : paths.get(call);
    }

    /** The id in {@link Definitions} of the chare that runs the call. */
    public int chare(int call) {
        return call == NONE || chares.size() == 0 ? Definitions.NONE : chares.get(call);
    }

    /** The enclosing call, or {@link #NONE}. */
    public int parent(int call) {
        int up = ups.get(call);
        return up == 0 ? NONE : call - up;
    }

    /** Fills the starts of some arrays with the calls from one on, which is quicker than asking for each. */
    public void copy(int first, int count, long[] starts, long[] ends, int[] paths, int[] parents) {
        this.starts.copy(first, starts, 0, count);
        this.ends.copy(first, ends, 0, count);
        for (int at = 0; at < count; at++) {
            paths[at] = this.paths.get(first + at);
            parents[at] = parent(first + at);
        }
    }

    public long duration(int call) {
        return end(call) - start(call);
    }

    /** When the last of a location's calls ends. It has some. */
    public long lastEnd(int location) {
        int last = first(location + 1) - 1;
        while (parent(last) != NONE) {
            last = parent(last);
        }
        return end(last);
    }

    /** The innermost call that a location is still in where its record stops, or {@link #NONE}. */
    public int unclosed(int location) {
        return unclosed.get(location);
    }

    /** Whether it makes no recorded call itself. */
    public boolean isLeaf(int call) {
        return call + 1 == count() || parent(call + 1) != call;
    }

    /** The location's first call that starts at {@code time} or later; else the end of its calls. */
    public int firstFrom(int location, long time) {
        return starts.firstAtLeast(first(location), first(location + 1), time);
    }

    /** The same among some of one location's calls. */
    public int firstFrom(int from, int to, long time) {
        return starts.firstAtLeast(from, to, time);
    }

    /** The innermost call that is running at {@code time}, or {@link #NONE}. */
    public int at(int location, long time) {
        int latest = firstFrom(location, time + 1) - 1;
        return latest < first(location) ? NONE : around(latest, time);
    }

    /** The call itself or its ancestor that has some path, or {@link #NONE}. */
    public int withPath(int call, int path) {
        int open = call;
        while (open != NONE && path(open) != path) {
            open = parent(open);
        }
        return open;
    }

    /** The call itself or its nearest ancestor that has not ended by {@code time}, or {@link #NONE}. */
    public int around(int call, long time) {
        int open = call;
        while (open != NONE && end(open) <= time) {
            open = parent(open);
        }
        return open;
    }
}
