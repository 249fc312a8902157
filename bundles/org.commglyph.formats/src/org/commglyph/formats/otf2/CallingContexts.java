package org.commglyph.formats.otf2;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.text.TraceException;

/** Turns one location's calling contexts, which Score-P writes when it unwinds the stack, into enters and leaves. */
final class CallingContexts {
    private final Catalog catalog;
    private final int location;
    private final TraceBuilder builder;
    /** The regions that are open, outermost first. */
    private final IntArrayList open = new IntArrayList();

    /** Those of the last context that was asked for, which a leave mostly names again. */
    private final List<GlobalDefinitions.CallingContext> frames = new ArrayList<>();

    private OptionalInt known = OptionalInt.empty();
    private long now;

    /** Whether the last record was a leave, and so no sample, which stands for the time up to the next. */
    private boolean hasLeft;

    CallingContexts(Catalog catalog, int location, TraceBuilder builder) {
        this.catalog = catalog;
        this.location = location;
        this.builder = builder;
    }

    /** The innermost {@code unwindDistance - 1} frames are new calls, even where the same functions were open. */
    void moveTo(long time, int context, int unwindDistance) throws TraceException {
        findFrames(context);
        int keep = Math.min(open.size(), frames.size() - Math.max(0, unwindDistance - 1));
        int kept = 0;
        while (kept < keep && open.getInt(kept) == frames.get(kept).region()) {
            kept++;
        }
        // Else the computing after an MPI call would count for the wrapper that made it.
        unwindTo(kept, hasLeft ? now : time);
        now = time;
        hasLeft = false;
        for (int depth = kept; depth < frames.size(); depth++) {
            // A frame's line is where it stands, and so where the next one was called.
            int line = depth == 0
                    ? Definitions.NONE
                    : catalog.line(frames.get(depth - 1).codeLocation());
            builder.calls()
                    .enter(location, time, catalog.function(frames.get(depth).region()), line);
            open.add(frames.get(depth).region());
        }
    }

    void leave(long time, int context) {
        findFrames(context);
        int depth = frames.size();
        if (depth == 0 || depth > open.size()) {
            builder.damage().add(Damage.Kind.UNBALANCED_LEAVE);
        } else {
            unwindTo(depth - 1, time);
            hasLeft = true;
        }
    }

    /** Frames that were only seen by unwinding have no leave. An MPI call has, unless the rank is still in it. */
    void finish() {
        if (!builder.calls().role(location).isMpi()) {
            unwindTo(0, now);
        }
    }

    private void unwindTo(int depth, long time) {
        now = time;
        while (open.size() > depth) {
            open.popInt();
            builder.calls().leave(location, time, TraceBuilder.ANY);
        }
    }

    private void findFrames(int context) {
        if (known.equals(OptionalInt.of(context))) {
            return;
        }
        known = OptionalInt.of(context);
        frames.clear();
        GlobalDefinitions.CallingContext frame = catalog.callingContext(context);
        // One frame too many, so that the builder refuses a context that is its own ancestor.
        while (frame != null && frames.size() <= TraceBuilder.MAX_DEPTH) {
            frames.add(frame);
            frame = catalog.callingContext(frame.parent());
        }
        Collections.reverse(frames);
    }
}
