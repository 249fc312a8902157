package org.commglyph.formats.otf2;

import org.commglyph.trace.MpiCall;

/** The tracers that write OTF2, as far as their habits differ. */
enum Creator {
    SCORE_P,
    EZTRACE,
    TAU,
    OTHER;

    static Creator of(Anchor anchor, GlobalDefinitions global) {
        return EzTrace.wrote(global)
                ? EZTRACE
                : anchor.creator().startsWith("Score-P")
                        ? SCORE_P
                        : anchor.creator().startsWith("TAU") ? TAU : OTHER;
    }

    /** Whether a post with no completion has received nothing, on a rank that has some completions or has none. */
    boolean recordsCompletions(boolean hasSome) {
        return this == SCORE_P || this == OTHER && hasSome;
    }

    /** What a rank puts into a collective, from the bytes that the tracer counts. It has so many peers. */
    long contribution(MpiCall call, int peers, boolean isRoot, long sent, long received) {
        if (call.flow() == MpiCall.Flow.ONE_TO_ALL && !isRoot) {
            return 0;
        }
        return switch (this) {
            case SCORE_P -> ScoreP.contribution(call.operation(), Math.max(1, peers), isRoot, sent, received);
            case EZTRACE -> EzTrace.contribution(call.operation(), peers, sent);
            default -> sent;
        };
    }
}
