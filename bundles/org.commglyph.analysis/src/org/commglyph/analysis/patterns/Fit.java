package org.commglyph.analysis.patterns;

/** A formula, and how many exceptions it needs to describe some messages. */
public record Fit(Formula formula, int missing, int extra) {
    static final Fit IRREGULAR = new Fit(Formula.IRREGULAR, 0, 0);

    static Fit of(Shift shift, Pairs pairs) {
        int described = 0;
        for (int index = 0; index < pairs.size(); index++) {
            described += shift.target(pairs.sender(index)) == pairs.receiver(index) && !pairs.repeats(index) ? 1 : 0;
        }
        return new Fit(shift, shift.messages() - described, pairs.size() - described);
    }

    int exceptions() {
        return missing + extra;
    }

    boolean isNamed() {
        return formula.kind() != Kind.IRREGULAR;
    }
}
