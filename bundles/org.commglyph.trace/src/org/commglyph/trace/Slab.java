package org.commglyph.trace;

import java.util.List;
import org.commglyph.trace.store.Stored;

/**
 * Every rank's actions between two cuts that no message and no collective crosses. It is matched, ordered and named
 * from its own actions alone, and has ids of its own for them.
 *
 * @param index its place in the order of time
 * @param shape a hash of all that its steps and patterns depend on, which times are not
 * @param bytes the sum of its messages' known sizes, or {@link Messages#UNKNOWN_SIZE}
 * @param clocksAgree whether its recorded times contradict none of its messages and collectives
 */
@Stored("Slab")
public record Slab(int index, long shape, int messages, long bytes, List<Damage> damage, boolean clocksAgree) {
    /** What the names of a slab's sections begin with. */
    public static String prefixOf(int index) {
        return "slab." + index + ".";
    }
}
