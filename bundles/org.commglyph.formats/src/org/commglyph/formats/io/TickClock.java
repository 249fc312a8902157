package org.commglyph.formats.io;

import org.commglyph.builder.TraceBuilder;

/** Turns the ticks of a tracer's clock into nanoseconds. A rate that is not positive means that they are already. */
public record TickClock(long ticksPerSecond, long firstTick) {
    private static final long NANOS = 1_000_000_000;

    /** Nanoseconds since the first tick, rounded; or {@link Texts#INVALID} beyond the builder's range. */
    public long nanos(long tick) {
        long ticks = tick - firstTick;
        if (ticksPerSecond <= 0 || ticksPerSecond == NANOS) {
            return ticks > TraceBuilder.MAX_TIME || ticks < -TraceBuilder.MAX_TIME ? Texts.INVALID : ticks;
        }
        // Whole seconds apart, since ticks times 10^9 would overflow.
        long seconds = ticks / ticksPerSecond;
        if (Math.abs((double) seconds) > TraceBuilder.MAX_TIME / NANOS) {
            return Texts.INVALID;
        }
        return seconds * NANOS + Math.round((double) (ticks % ticksPerSecond) * NANOS / ticksPerSecond);
    }
}
