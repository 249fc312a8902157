package org.commglyph.analysis.patterns;

import java.util.ArrayList;
import java.util.List;

/** An exception to a formula: a pair that it describes and that is missing, or a message that it does not describe. */
public record Deviation(int sender, int receiver, boolean isMissing) {
    /** All of them, the missing ones first. */
    public static List<Deviation> between(Shift shift, Pairs pairs) {
        List<Deviation> deviations = new ArrayList<>();
        for (int sender = shift.first(); sender < shift.end(); sender++) {
            int target = shift.target(sender);
            if (target != Shift.NOBODY && !pairs.contains(sender, target)) {
                deviations.add(new Deviation(sender, target, true));
            }
        }
        for (int index = 0; index < pairs.size(); index++) {
            if (pairs.repeats(index) || shift.target(pairs.sender(index)) != pairs.receiver(index)) {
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
