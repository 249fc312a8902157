package org.commglyph.analysis.delays;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;

/**
 * Something that is worth a user's time, in a sentence.
 *
 * @param cost the ranks' time that is lost there, summed; negative if the trace does not tell
 * @param call where to look; {@link Calls#NONE} if that is the pattern as a whole
 */
public record Finding(Type type, String text, long cost, int call, Optional<Pattern> pattern, List<CallSite> sources) {
    /** Their ids are public, as JSON values. */
    public enum Type {
        HANG,
        DELAY,
        SERIALISED,
        WAITING,
        IMBALANCE,
        HAND_WRITTEN_COLLECTIVE,
        EXCEPTION,
        TRANSFER,
        POLLING,
        RUNTIME,
        TRACER,
        NOT_TRACED,
        UNEXPLAINED;

        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
