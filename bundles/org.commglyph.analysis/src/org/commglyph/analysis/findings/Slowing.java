package org.commglyph.analysis.findings;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Account;
import org.commglyph.analysis.delays.Breakdown;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.delays.Work;
import org.commglyph.trace.text.Words;

/**
 * The iterations grow slower.
 *
 * @param early the median length of the first quarter's; as is {@code late} of the last's
 */
record Slowing(long early, long late, Optional<Work.Part> work) implements Fact {
    /** The computing of the last quarter over that of the first. */
    private static final double SLOWER = 1.3;

    private static final int FEWEST_TURNS = 8;

    static void find(Inquiry inquiry) {
        inquiry.costs.ofMainLoop().filter(Slowing::grows).ifPresent(costs -> {
            int first = medianOf(costs, 0);
            int last = medianOf(costs, 3);
            long cost = costs.breakdown().of(Account.COMPUTING)
                    - costs.turns() * costs.breakdown(first).of(Account.COMPUTING);
            if (inquiry.isNotable(cost)) {
                Optional<Work.Part> work = inquiry.differenceOf(costs, last, first);
                inquiry.add(
                        new Slowing(
                                costs.breakdown(first).length(),
                                costs.breakdown(last).length(),
                                work),
                        cost,
                        inquiry.at(costs, last, work));
            }
        });
    }

    /** Whether each quarter computes more than the one before, and the last much more than the first. */
    static boolean grows(PhaseCosts costs) {
        if (costs.turns() < FEWEST_TURNS) {
            return false;
        }
        List<Breakdown> quarters = IntStream.range(0, 4)
                .mapToObj(quarter -> costs.breakdown(medianOf(costs, quarter)))
                .toList();
        return IntStream.range(1, 4)
                        .allMatch(at -> quarters.get(at).meanComputing()
                                        > quarters.get(at - 1).meanComputing()
                                && quarters.get(at).length()
                                        > quarters.get(at - 1).length())
                && quarters.get(3).meanComputing() >= SLOWER * quarters.get(0).meanComputing()
                && quarters.get(3).length() > SLOWER * quarters.get(0).length();
    }

    private static int medianOf(PhaseCosts costs, int quarter) {
        return costs.medianTurn(
                quarter * costs.turns() / 4, (quarter + 1) * costs.turns() / 4, Breakdown::meanComputing);
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.SLOWING;
    }

    @Override
    public String sentence() {
        return "The iterations grow slower, from " + Words.duration(early) + " in the first quarter to "
                + Words.duration(late) + " in the last. The ranks compute more"
                + work.map(part -> " " + part.name()).orElse("") + ".";
    }

    @Override
    public String advice() {
        return "Look for what piles up: a growing list, data out of order, or a solver that needs more turns.";
    }
}
