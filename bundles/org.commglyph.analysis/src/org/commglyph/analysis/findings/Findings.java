package org.commglyph.analysis.findings;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.commglyph.analysis.delays.Accounts;
import org.commglyph.analysis.delays.Costs;
import org.commglyph.analysis.delays.Delays;

/** Runs the rules. Each takes the lost time that it explains, so causes come before symptoms. */
final class Findings {
    private static final List<Consumer<Inquiry>> RULES = List.of(
            Hanging::find,
            SerialPhase::find,
            LoneWork::find,
            LateRank::find,
            Bubble::find,
            Serialised::find,
            SharedCores::find,
            FillAndDrain::find,
            Imbalance::find,
            Polling::find,
            Noise::find,
            Waiting::find,
            ReductionsInARow::find,
            Transfer::find,
            LongIterations::find,
            Slowing::find,
            Exceptional::find,
            Remainder::find);

    private Findings() {}

    /** A hang first, and then the costliest. The costs and the accounts are of the same time. */
    static List<Finding> of(Delays delays, Costs costs, Accounts accounts) {
        Inquiry inquiry = new Inquiry(delays, costs, accounts);
        RULES.forEach(rule -> rule.accept(inquiry));
        return inquiry.found.stream()
                .sorted(Comparator.<Finding, Boolean>comparing(finding -> finding.type() != Finding.Type.HANG)
                        .thenComparingLong(finding -> -finding.cost()))
                .toList();
    }
}
