package org.commglyph.analysis.program;

import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Program;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Kept;

/** The index of the {@link Operation} that each message and each collective is in. */
public final class Ownership {
    public static final int NONE = -1;

    private final Run run;
    private final Actions actions;

    /** Each message's {@linkplain Pieces piece}. */
    final IntColumn pieces;

    final IntColumn ofPiece;

    /** For the patterns that are collectives, and for each of {@link Actions#collectives}. */
    final IntColumn ofPattern;

    final IntColumn ofCollective;

    Ownership(Run run, Kept kept) {
        this.run = run;
        actions = run.trace().actions();
        pieces = kept.ints("pieces");
        ofPiece = kept.ints("ofPiece");
        ofPattern = kept.ints("ofPattern");
        ofCollective = kept.ints("ofCollective");
    }

    public int ofMessage(int message) {
        return ofPiece.get(pieces.get(message));
    }

    /** {@link #NONE} for a post or a wait. */
    public int ofAction(int action) {
        return actions.kind(action).hasMessage()
                ? ofMessage(actions.message(action))
                : actions.kind(action) == Program.Kind.COLLECTIVE ? ofCollective.get(actions.collective(action)) : NONE;
    }

    /** That of its collective or of its first message. */
    public int ofOccurrence(int occurrence) {
        Occurrences all = run.patterns().occurrences();
        return all.act(occurrence) >= 0
                ? ofPattern.get(run.patterns().of(occurrence).index())
                : ofMessage(all.firstMessage(occurrence));
    }
}
