package org.commglyph.analysis.patterns;

import java.util.ArrayList;
import java.util.List;

/** An exception to a formula: a pair that it describes and that is missing, or a message that it does not describe. */
public record Deviation(int sender, int receiver, boolean isMissing) {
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

    @Override
    public String toString() {
        return "rank " + sender + (isMissing ? " does not send to " : " also sends to ") + receiver;
    }
}
