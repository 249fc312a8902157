package org.commglyph.analysis.patterns;

import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Pairs;

/** A formula, and how many exceptions it needs to describe some messages. */
public record Fit(Formula formula, int missing, int extra) {
    static final Fit IRREGULAR = new Fit(Formula.IRREGULAR, 0, 0);

    /** A wrong name is worse than none: one exception is allowed for this many messages. */
    private static final int MESSAGES_PER_EXCEPTION = 10;

    static Fit of(Direct formula, Pairs pairs) {
        int described = 0;
        for (int index = 0; index < pairs.size(); index++) {
            described += formula.describes(pairs.sender(index), pairs.receiver(index)) && !pairs.repeats(index) ? 1 : 0;
        }
        return new Fit(formula, Math.toIntExact(formula.messages() - described), pairs.size() - described);
    }

    static boolean tolerates(long exceptions, int messages) {
        return exceptions <= messages / MESSAGES_PER_EXCEPTION;
    }

    /** Whether a formula of so many messages could fit. */
    static boolean isWithinReach(long messages, Pairs pairs) {
        return tolerates(Math.abs(messages - pairs.size()), pairs.size());
    }

    /** The one with a name and fewer exceptions; of equals, this. */
    Fit or(Fit other) {
        return other.isNamed() && (!isNamed() || other.exceptions() < exceptions()) ? other : this;
    }

    boolean isExact() {
        return isNamed() && exceptions() == 0;
    }

    int exceptions() {
        return missing + extra;
    }

    boolean isNamed() {
        return formula.kind() != Kind.IRREGULAR;
    }
}
