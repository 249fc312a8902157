package org.commglyph.analysis.formulas;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.commglyph.trace.Trace;

/** An exception to a formula: a pair that it describes and that is missing, or a message that it does not describe. */
public record Deviation(int sender, int receiver, boolean isMissing) {
    public static final Comparator<Deviation> BY_RANK = Comparator.comparingInt(Deviation::sender)
            .thenComparingInt(Deviation::receiver)
            .thenComparing(Deviation::isMissing);

    /** All of them, the missing ones first. */
    public static List<Deviation> between(Direct formula, Pairs pairs) {
        List<Deviation> deviations = new ArrayList<>();
        Pairs described = formula.pairs();
        for (int index = 0; index < described.size(); index++) {
            if (!pairs.contains(described.sender(index), described.receiver(index))) {
                deviations.add(new Deviation(described.sender(index), described.receiver(index), true));
            }
        }
        for (int index = 0; index < pairs.size(); index++) {
            if (pairs.repeats(index) || !formula.describes(pairs.sender(index), pairs.receiver(index))) {
                deviations.add(new Deviation(pairs.sender(index), pairs.receiver(index), false));
            }
        }
        return deviations;
    }

    /** "rank 9 does not send to 10". */
    public String describe(Trace trace) {
        return trace.labelOf(sender) + (isMissing ? " does not send to " : " also sends to ") + trace.nameOf(receiver);
    }
}
