package org.commglyph.analysis.findings;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;

/**
 * Something that is worth a user's time.
 *
 * @param cost the ranks' time that is lost to it, summed; negative if the trace does not tell. No second is in two.
 */
public record Finding(Fact fact, long cost, Where where) {
    /** Their ids are public, as JSON values. */
    public enum Type {
        HANG,
        DELAY,
        SERIAL_PHASE,
        IMBALANCE,
        SLOW_NODE,
        NOISE,
        FILL_AND_DRAIN,
        BUBBLE,
        SERIALISED,
        WAITING,
        POLLING,
        LONG_ITERATIONS,
        PERIODIC_COST,
        SLOWING,
        SMALL_MESSAGES,
        REDUCTIONS_IN_A_ROW,
        NO_OVERLAP,
        HAND_WRITTEN_COLLECTIVE,
        TRANSFER,
        EXCEPTION,
        RUNTIME,
        TRACER,
        NOT_TRACED,
        UNEXPLAINED;

        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** @param call where to look; {@link Calls#NONE} if that is the pattern as a whole, or nothing */
    public record Where(
            int call,
            Optional<Phase> phase,
            Optional<Operation> operation,
            Optional<Pattern> pattern,
            List<CallSite> sources) {
        Where withSources(List<CallSite> others) {
            return new Where(call, phase, operation, pattern, others.isEmpty() ? sources : others);
        }
    }

    public Type type() {
        return fact.type();
    }

    public String text() {
        return fact.sentence();
    }
}
