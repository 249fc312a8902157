package org.commglyph.trace;

import java.util.List;
import org.commglyph.trace.store.Stored;

/**
 * The facts about a trace that need no pass over it.
 *
 * @param events the records in the input
 * @param start the earliest time
 * @param end the latest time
 * @param bytes the sum of the messages' known sizes, or {@link Messages#UNKNOWN_SIZE} if no message has one
 */
@Stored("Summary")
public record Summary(
        Provenance provenance, int ranks, long events, long start, long end, long bytes, List<Damage> damage) {
    public Window window() {
        return new Window(start, end);
    }

    public long count(Damage.Kind kind) {
        return Damage.count(damage, kind);
    }

    /** The same with another start and end. */
    public Summary during(Window time) {
        return new Summary(provenance, ranks, events, time.from(), time.to(), bytes, damage);
    }
}
