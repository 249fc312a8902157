package org.commglyph.formats.otf2;

import java.util.Optional;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.trace.Function;
import org.commglyph.trace.text.TraceException;

/** Turns one location's flushes, and the times in which recording is off, into calls. */
final class Pauses {
    private final int location;
    private final TraceBuilder builder;
    private Optional<Function> pending = Optional.empty();
    private long from;
    private long until;

    Pauses(int location, TraceBuilder builder) {
        this.location = location;
        this.builder = builder;
    }

    void flush(long time, long stop) throws TraceException {
        begin(Function.FLUSH, time, stop);
    }

    void switchOff(long time) throws TraceException {
        begin(Function.SWITCHED_OFF, time, Long.MAX_VALUE);
    }

    private void begin(Function pause, long time, long stop) throws TraceException {
        end(time);
        pending = Optional.of(pause);
        from = time;
        until = stop;
    }

    /**
     * The event that fills the buffer has the time of the flush's start, and is written after it. So a pause is known
     * to lie in the calls that are open when a later time comes.
     */
    void reach(long time) throws TraceException {
        if (pending.isPresent() && time > from) {
            end(time);
        }
    }

    void finish() throws TraceException {
        end(until == Long.MAX_VALUE ? from : until);
    }

    void end(long time) throws TraceException {
        if (pending.isPresent()) {
            long stop = Math.max(from, Math.min(time, until));
            builder.calls().add(location, pending.get(), from, stop);
            builder.cover(stop);
            pending = Optional.empty();
        }
    }
}
