package org.commglyph.formats.pjdump;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.text.TraceException;

/** Turns one location's intervals, sorted by start and depth, into enters and leaves. */
final class Nesting {
    private final int location;
    private final TraceBuilder builder;
    private final LongArrayList ends = new LongArrayList();
    private final IntArrayList depths = new IntArrayList();

    Nesting(int location, TraceBuilder builder) {
        this.location = location;
        this.builder = builder;
    }

    /** Returns whether a call began. An interval that overlaps an open one of its depth cuts that short. */
    boolean enter(long start, long end, int depth, int function) throws TraceException {
        leaveBefore(start);
        while (!ends.isEmpty() && (depths.topInt() >= depth || ends.topLong() == start && end > start)) {
            if (ends.topLong() > start) {
                builder.damage()
                        .add(Damage.Kind.OVERLAPPING_CALL, builder.locations().rankOf(location), start);
            }
            leave(start);
        }
        if (function != Definitions.NONE) {
            builder.calls().enter(location, start, function, Definitions.NONE);
            builder.records().recordWhatTheCallImplies(location, start);
            ends.add(ends.isEmpty() ? end : Math.min(end, ends.topLong()));
            depths.add(depth);
        }
        return function != Definitions.NONE;
    }

    /** Calls that end at this very time stay open, since a message end at that time may be theirs. */
    void leaveBefore(long time) {
        while (!ends.isEmpty() && ends.topLong() < time) {
            leave(ends.topLong());
        }
    }

    private void leave(long time) {
        builder.calls().leave(location, time, TraceBuilder.ANY);
        ends.popLong();
        depths.popInt();
    }
}
