package org.commglyph.analysis.program;

import java.util.List;
import java.util.Locale;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.store.Stored;

/**
 * One level of repetition in a program.
 *
 * @param iterations in all
 * @param phase the index of the first in which it runs
 * @param fewest of an inner loop, its turns in an iteration of the main loop; as is {@code most}
 * @param sources the function that a turn is a call of, or else the operation's calls that a turn begins with
 * @param isFunction whether it is the former
 */
@Stored("ProgramLoop")
public record Loop(
        Level level, int iterations, int phase, int fewest, int most, List<CallSite> sources, boolean isFunction) {
    /** Their ids are public, as JSON values. */
    @Stored("LoopLevel")
    public enum Level {
        /** What a user calls a time step or an iteration. */
        MAIN,
        INNER,
        /** Around the main loop; it only adds something rare. */
        OUTER,
        /** Before or after the main loop. */
        OTHER;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
